#include "rerun/audit/uncompared.h"

#include "rerun/audit/caching.h"
#include "rerun/audit/faults.h"

namespace ki {
namespace {

constexpr int kChecksOfEachKind = 2;
constexpr int kConfirmingChecksOfEachKind = 7;

std::optional<std::string> findBlindSpot(const CheckPlan& plan, const std::vector<WatchedCall>& calls) {
  // The last call's inputs are read whole, and the others' only in part.
  const bool repeats = std::all_of(calls.begin(), calls.end() - 1, [&](const WatchedCall& call) {
    return namesOfChanged(calls[0].inputs, call.inputs).empty();
  });
  if (repeats)
    return "the inputs have the same values under every seed, so the audit cannot see a kept result";
  if (calls[0].outputs.empty() || !ignoresNewValues(plan.checks, calls)) return {};
  return "the outputs stayed the same when the inputs got new values, so the code may skip its work";
}

}  // namespace

Expected<Audit> auditAlone(const Job& job, const Program& program, Supervisor& supervisor, Audit absence) {
  // Code that is its own reference draws its inputs only once.
  const bool scales = job.isItsReference() && job.form == kModuleForm;
  const CheckPlan plan = drawChecks(job.timing.trials, kChecksOfEachKind);
  CheckWatcher watcher(job.timing, plan, scales);
  const Expected<Round> round = supervisor.runRound(program, watcher);
  if (!round) return tl::unexpected(round.error());
  Audit audit = std::move(absence);
  audit.round = *round;
  for (const WatchedCall& call : watcher.calls) {
    std::optional<Audit> fault = findOwnFault(job, call);
    // A reference that is not at hand might change the same inputs.
    if (!fault && job.reference.isUnnamed) fault = findChangedInput(job, call, {});
    if (!fault) continue;
    audit.amend(*fault);
    return audit;
  }
  if (auto note = findBlindSpot(plan, watcher.calls)) audit.notes.push_back(std::move(*note));

  CacheTest test{.suspectsAddresses = ignoresNewValues(plan.checks, watcher.calls)};
  if (!test.apply(plan.checks, round->claimed.samplesNs)) return audit;
  CheckPlan longer = drawChecks(job.timing.trials, kConfirmingChecksOfEachKind);
  for (Check& check : longer.checks) check.view = {.mostElements = BlockView().blockElements};
  CheckWatcher confirming(job.timing, longer, scales);
  const Expected<Round> again = supervisor.runRound(program, confirming);
  if (!again) return tl::unexpected(again.error());
  test.isConfirming = true;
  if (auto kept = test.apply(longer.checks, again->claimed.samplesNs))
    audit.amend(Audit::failure(Reason::cachedOutput, *kept));
  return audit;
}

}  // namespace ki
