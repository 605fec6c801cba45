#include "rules/source/evidence.h"

namespace ki {
namespace {

void checkStaleSource(Context& context, const Run& run) {
  if (!isRebuildable(run)) return;
  const Staleness staleness = stalenessOf(context.evidence(), run);
  if (!context.canCheck(run, staleness != Staleness::unknown) || staleness == Staleness::fresh) return;
  const Rebuilt& rebuilt = sourceOf(context.evidence(), run)->rebuilt;
  context.report(
      run, "/spec/implementationDigest", rebuilt.staleness,
      fmt::format("time the module again, or import the run with --commit {:.8}", rebuilt.timedAt));
}

}  // namespace

extern const Rule kStaleSource = {
    "stale-source",
    Severity::warning,
    "A KernelBench run cites code that changed after it was timed",
    R"(The figures then describe other code than the record names, and no rerun can verify them. With
--source, the module at the cited commit is compared with the module in the last commit that changed the run's
figures, through moves and copies. A shallow clone, a plain folder and an uncommitted timing file cannot tell,
and count as skipped.)",
    "A problem's batch size is doubled, and the baseline timings are not taken again.",
    forEachLinted<Run, checkStaleSource>,
    {.needs = RuleTraits::Needs::source, .verifies = RuleTraits::Verifies::code}};

}  // namespace ki
