#include <algorithm>
#include <map>

#include "base/unicode.h"
#include "base/wording.h"
#include "model/vocabulary.h"
#include "rules/context.h"

namespace ki {
namespace {

/// Remembers its answers, since a list may be long and many runs may ask.
class Support {
 public:
  explicit Support(bool (*fits)(std::string_view declared, std::string_view actual)) : fits_(fits) {}

  bool has(std::span<const Symbol> supported, Symbol value) {
    if (supported.empty() || value == "unknown") return true;
    // The lists of a normalised manifest are sorted.
    if (std::binary_search(supported.begin(), supported.end(), value.view(), utf16Less)) return true;
    const auto [answer, isNew] = answers_.try_emplace({supported.data(), value});
    if (isNew) {
      answer->second = std::ranges::any_of(
          supported, [&](Symbol declared) { return declared == "unknown" || fits_(declared, value); });
    }
    return answer->second;
  }

 private:
  bool (*fits_)(std::string_view declared, std::string_view actual);
  std::map<std::pair<const Symbol*, std::string_view>, bool> answers_;
};

std::string supportInWords(std::span<const Symbol> supported) {
  constexpr size_t kShown = 20;
  std::vector<std::string> words;
  for (size_t index = 0; index < std::min(supported.size(), kShown + 1); ++index)
    words.emplace_back(supported[index].view());
  return listOfFirst(words, supported.size(), "and", kShown);
}

void checkUnsupportedTarget(Context& context) {
  constexpr const char* kHelp =
      "add it to the implementation's support, or name the manifests that were really used";
  Support architectures(runsOn);
  Support dtypes(dtypeFits);
  for (const Run* run : context.linted<Run>()) {
    const Implementation* code = run->implementation();
    const Environment* environment = run->environment();
    const Workload* workload = run->workload();
    context.canCheck(*run, code != nullptr && environment != nullptr && workload != nullptr);
    if (code == nullptr) continue;
    if (environment != nullptr && !architectures.has(code->architectures, environment->architecture)) {
      context.report(*run, "/spec/environmentDigest",
                     fmt::format("the run is on {}, but its implementation supports only {}",
                                 environment->architecture, supportInWords(code->architectures)),
                     kHelp);
    }
    if (workload != nullptr && !workload->tensors.empty() &&
        std::ranges::none_of(workload->tensors, [&](const Workload::Tensor& tensor) {
          return dtypes.has(code->dtypes, tensor.dtype);
        })) {
      context.report(*run, "/spec/workloadDigest",
                     fmt::format("the implementation supports only {}, and none of the workload's tensors is "
                                 "that (the first is {})",
                                 supportInWords(code->dtypes), workload->tensors[0].dtype),
                     kHelp);
    }
  }
}

}  // namespace

extern const Rule kUnsupportedTarget = {
    "unsupported-target",
    Severity::error,
    "A run uses an implementation where it says that it does not work",
    R"(The implementation must support the environment's architecture, and the dtype of at least one of the
workload's tensors. Code for sm_80 runs on sm_80 and later, code for sm_90a only on sm_90, and code for
sm_100f on sm_100 to sm_109. An empty list and unknown match anything, and float any floating type.)",
    "An implementation for sm_100 has a run on sm_90.",
    checkUnsupportedTarget};

}  // namespace ki
