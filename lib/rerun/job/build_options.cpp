#include "rerun/job/build_options.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "base/wording.h"
#include "document/tool_json.h"

namespace ki {
namespace {

/// A final * stands for a plain value.
constexpr std::string_view kHarmlessOptions =
    "-O0 -O1 -O2 -O3 -std=* --std=* -D* -U* -w -Wall -Wno-* -fPIC -ffast-math -funroll-loops -fopenmp "
    "-use_fast_math --use_fast_math -lineinfo --generate-line-info --expt-relaxed-constexpr "
    "--expt-extended-lambda --extended-lambda --extra-device-vectorization --restrict -maxrregcount=* "
    "--maxrregcount=* --ftz=* --fmad=* --prec-div=* --prec-sqrt=* -arch=sm_* -gencode=arch=compute_* "
    "-Xptxas=-v -Xptxas=-O3 --ptxas-options=-v -Xcompiler=-fPIC -lcuda -lcudart -lcublas -lcublasLt -lcudnn "
    "-lcufft -lcurand -lcusolver -lcusparse -lnvrtc";

bool isPlainText(std::string_view text, std::string_view marks) {
  return std::ranges::all_of(text, [&](char letter) {
    return isDigit(letter) || isLower(letter) || isUpper(letter) ||
           marks.find(letter) != std::string_view::npos;
  });
}

bool isHarmless(std::string_view option) {
  return std::ranges::any_of(split(kHarmlessOptions, ' '), [&](std::string_view known) {
    std::string_view value = option;
    if (!known.ends_with('*')) return option == known;
    // nvcc splits other values at commas, and passes the parts on as options.
    const std::string_view marks = known.starts_with("-gencode") ? "_=," : "_=+.";
    return takePrefix(value, known.substr(0, known.size() - 1)) && !value.empty() &&
           isPlainText(known == "-Wno-*" ? replaceAll(value, "-", "") : std::string(value), marks);
  });
}

}  // namespace

std::optional<std::string> buildObstacle(const Bundle& code) {
  for (const auto& [path, bytes] : code.files) {
    if (!isPlainText(path, "._-+/"))
      return fmt::format("the path {} has more than letters, digits and the marks . _ - +", quote(path));
  }
  Tree tree;
  const auto file = code.files.find(std::string(kBuildFile));
  const OrObstacle<Node> build = parseToolJson(file == code.files.end() ? "" : file->second.text(), tree);
  if (!build || !build->isObject()) return fmt::format("the extension has no readable {}", kBuildFile);
  for (const Field list : build->fields()) {
    if (!list.value.isArray())
      return fmt::format("its {} is {}, not a list", quote(list.key), describe(list.value));
    for (const Node option : list.value.items()) {
      if (!isHarmless(option.text()))
        return fmt::format("its {} has {}, which is not among the options that kiverify passes to a compiler",
                           list.key, option.isString() ? quote(option.text()) : describe(option));
    }
  }
  return {};
}

}  // namespace ki
