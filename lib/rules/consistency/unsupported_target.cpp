#include <algorithm>

#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

bool supports(const std::vector<Symbol>& supported, Symbol value) {
  return supported.empty() || value == "unknown" ||
         std::ranges::any_of(supported, [&](Symbol one) { return one == value || one == "unknown"; });
}

std::string supportInWords(const std::vector<Symbol>& supported) {
  std::vector<std::string> words;
  words.reserve(supported.size());
  for (const Symbol one : supported) words.emplace_back(one.view());
  return listOf(words);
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
