#include <algorithm>

#include "base/unicode.h"
#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

/// The lists of a normalised manifest are sorted.
bool supports(const std::vector<Symbol>& supported, Symbol value) {
  const auto has = [&](std::string_view word) {
    return std::binary_search(supported.begin(), supported.end(), word, utf16Less);
  };
  return supported.empty() || value == "unknown" || has(value) || has("unknown");
}

std::string supportInWords(const std::vector<Symbol>& supported) {
  constexpr size_t kShown = 20;
  std::vector<std::string> words;
  for (size_t index = 0; index < std::min(supported.size(), kShown + 1); ++index)
    words.emplace_back(supported[index].view());
  return listOfFirst(words, supported.size(), "and", kShown);
}

void checkUnsupportedTarget(Context& context) {
  constexpr const char* kHelp =
      "add it to the implementation's support, or name the manifests that were really used";
  for (const Run* run : context.linted<Run>()) {
    const Implementation* code = run->implementation();
    const Environment* environment = run->environment();
    const Workload* workload = run->workload();
    context.canCheck(code != nullptr && environment != nullptr && workload != nullptr);
    if (code == nullptr) continue;
    if (environment != nullptr && !supports(code->architectures, environment->architecture)) {
      context.report(*run, "/spec/environmentDigest",
                     fmt::format("the run is on {}, but its implementation supports only {}",
                                 environment->architecture, supportInWords(code->architectures)),
                     kHelp);
    }
    if (workload != nullptr && !workload->tensors.empty() &&
        std::ranges::none_of(workload->tensors, [&](const Workload::Tensor& tensor) {
          return supports(code->dtypes, tensor.dtype);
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
    "The environment's architecture must be one of the implementation's, and so must the dtype of at least "
    "one of the workload's tensors. An empty list and unknown match anything.",
    "An implementation for sm_100 has a run on sm_90.",
    checkUnsupportedTarget};

}  // namespace ki
