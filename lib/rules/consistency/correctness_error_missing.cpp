#include "rules/context.h"

namespace ki {
namespace {

void checkCorrectnessErrorMissing(Context& context, const Run& run) {
  if (!context.canCheck(run, run.passed() && !run.comparator.empty()) || run.absoluteError) return;
  context.report(run, "/spec/correctness",
                 "the run passed a correctness check, but gives no maximumAbsoluteError",
                 "give it; if it was NaN or infinite, find out why the run passed");
}

}  // namespace

extern const Rule kCorrectnessErrorMissing = {
    "correctness-error-missing",
    Severity::warning,
    "A passed run reports a correctness check without its error",
    R"(JSON cannot hold NaN or infinity, so a missing maximumAbsoluteError may be an output that was not
finite.)",
    "A correctness block holds only its comparator.",
    forEachLinted<Run, checkCorrectnessErrorMissing>};

}  // namespace ki
