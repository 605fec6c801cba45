#include "rules/context.h"

namespace ki {
namespace {

std::string operationInWords(const Operation* operation, const Digest& digest) {
  return operation == nullptr ? digest.brief() : fmt::format("{} ({})", operation->name, digest.brief());
}

void checkOperationMismatch(Context& context, const Run& run) {
  const Implementation* implementation = run.implementation();
  const Workload* workload = run.workload();
  if (!context.canCheck(run, implementation != nullptr && workload != nullptr) ||
      implementation->operationDigest() == workload->operationDigest())
    return;
  context.report(
      run, "/spec/implementationDigest",
      fmt::format("the implementation is of the operation {}, but the workload is of {}",
                  operationInWords(implementation->operation(), implementation->operationDigest()),
                  operationInWords(workload->operation(), workload->operationDigest())),
      "name an implementation of the workload's operation; code that serves two operations needs a "
      "manifest for each");
}

}  // namespace

extern const Rule kOperationMismatch = {
    "operation-mismatch",
    Severity::error,
    "A run's implementation and workload are of different operations",
    "The run is ranked under its workload's operation, so code for another computation competes there.",
    "An RMSNorm implementation is cited by a run of a GEMM workload.",
    forEachLinted<Run, checkOperationMismatch>};

}  // namespace ki
