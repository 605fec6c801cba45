#include "rules/context.h"

namespace ki {
namespace {

void checkCorrectnessErrorMissing(Context& context) {
  for (const Run* run : context.linted<Run>()) {
    if (!context.canCheck(run->passed() && !run->comparator.empty()) || run->absoluteError) continue;
    context.report(*run, "/spec/correctness",
                   "the run passed a correctness check, but gives no maximumAbsoluteError",
                   "give it; if it was NaN or infinite, find out why the run passed");
  }
}

}  // namespace

extern const Rule kCorrectnessErrorMissing = {"correctness-error-missing",
                                              Severity::warning,
                                              "A passed run reports a correctness check without its error",
                                              "JSON cannot hold NaN or infinity, so a missing "
                                              "maximumAbsoluteError may be an output that was not finite.",
                                              "A correctness block holds only its comparator.",
                                              checkCorrectnessErrorMissing};

}  // namespace ki
