#include "rerun/audit/audit.h"

#include <fmt/format.h>
#include <set>
#include "base/wording.h"
#include "rerun/audit/caching.h"
#include "rerun/audit/outputs.h"
#include "rerun/audit/reference.h"

namespace ki {
namespace {

constexpr int kChecksOfEachKind = 2;
constexpr int kConfirmingChecksOfEachKind = 7;

/// The faults that show without a reference.
std::optional<Audit> findOwnFault(const Job& job, const std::vector<WatchedCall>& calls) {
  for (const WatchedCall& call : calls) {
    if (!call.overrun.empty())
      return Audit::failure(
          Reason::wrongOutput,
          fmt::format("the code wrote outside the tensor {}, over its guard bytes", call.overrun));
    for (size_t index = 0; index < call.outputs.size(); ++index) {
      const Capture& output = call.outputs[index];
      const std::string name = outputName(job, index, call.outputs.size());
      if (!output.opaque.empty()) {
        return Audit::failure(
            Reason::deferredWork,
            fmt::format("{} is a {} and no plain tensor, so its work may be done after the timer has stopped",
                        name, quote(output.opaque)));
      }
      if (call.late == index)
        return Audit::failure(
            Reason::deferredWork,
            fmt::format("{} changed after the call had returned and the device was idle", name));
    }
  }
  return {};
}

std::set<std::string> changedInputs(const std::vector<WatchedCall>& calls) {
  std::set<std::string> names;
  for (const WatchedCall& call : calls) names.insert(call.changedInputs.begin(), call.changedInputs.end());
  return names;
}

std::optional<Audit> findChangedInput(const Job& job, const std::vector<WatchedCall>& calls,
                                      const std::vector<WatchedCall>& reference) {
  if (job.operands.mutation != "none") return {};
  const std::set<std::string> allowed = changedInputs(reference);
  for (const std::string& name : changedInputs(calls)) {
    if (allowed.contains(name)) continue;
    return Audit::failure(
        Reason::inputChanged,
        fmt::format("the code changed its input {}, and the operation's mutation is none", name));
  }
  return {};
}

class JobAudit {
 public:
  JobAudit(const Job& job, const Program& program, Supervisor& supervisor)
      : job_(job), program_(program), supervisor_(supervisor) {}

  Expected<Audit> run() {
    const bool compares = job_.reference.code && !job_.isItsReference();
    CheckWatcher watcher(plan_, compares, scales());
    const Expected<Round> round = watch(plan_, watcher);
    if (!round) return tl::unexpected(round.error());
    const std::optional<Audit> fault = findOwnFault(job_, watcher.calls);
    Expected<Audit> audit = fault      ? *fault
                            : compares ? compare(watcher.calls)
                                       : withoutComparing(watcher.calls);
    if (!audit) return audit;
    audit->round = *round;
    audit->notes = notes_;
    if (audit->failed()) return audit;
    noteBlindSpots(*audit, watcher.calls);
    return testForCache(std::move(*audit), watcher.calls);
  }

 private:
  /// Nothing is compared with code that is its own reference, so its inputs are drawn only once.
  bool scales() const { return job_.isItsReference() && job_.form == kModuleForm; }

  Expected<Round> watch(const CheckPlan& plan, CheckWatcher& watcher) const {
    TimingPlan timing = job_.timing;
    timing.trials = plan.trials;
    timing.newInputs = timing.newInputs && !scales();
    return supervisor_.runRound(program_, timing, &watcher);
  }

  Audit withoutComparing(const std::vector<WatchedCall>& calls) const {
    if (job_.isItsReference()) return Audit::without(Reason::isReference, "the code is the reference");
    // A reference that is not at hand might change the same inputs.
    if (auto fault = job_.reference.isUnnamed ? findChangedInput(job_, calls, {}) : std::nullopt)
      return *fault;
    return Audit::without(Reason::noReference, job_.reference.absence);
  }

  Expected<Audit> compare(const std::vector<WatchedCall>& calls) {
    const std::vector<Check> checks = distinctChecks(plan_.checks);
    const Expected<ReferenceRun> first = runReference(job_, supervisor_, checks);
    if (!first && first.error().verdict == Verdict::inconclusive) return tl::unexpected(first.error());
    if (!first)
      return Audit{
          .reason = Reason::referenceFailed, .message = first.error().message, .log = first.error().log};
    if (!first->onGpu && !supervisor_.onHost())
      notes_.emplace_back("the reference ran on the CPU, since its PyTorch cannot use CUDA");
    if (auto fault = findChangedInput(job_, calls, first->calls)) return *fault;
    Audit audit = compareOutputs(job_, {plan_.checks, calls, first->calls});
    if (audit.failed() && audit.errors && first->onGpu) {
      // By default cuDNN rounds a convolution's fp32 inputs to TF32, and code that does not is no less right.
      const Expected<ReferenceRun> exact = runReference(job_, supervisor_, checks, true);
      if (!exact && exact.error().verdict == Verdict::inconclusive) return tl::unexpected(exact.error());
      if (Audit other = exact ? compareOutputs(job_, {plan_.checks, calls, exact->calls}) : audit;
          other.status == Audit::Status::passed) {
        notes_.emplace_back("the outputs match the reference's only when its cuDNN does not use TF32");
        audit = std::move(other);
      }
    }
    if (audit.status != Audit::Status::passed || !job_.isInReferencesFile()) return audit;
    return Audit::without(Reason::isReference,
                          "the code is in the reference's own file, so their agreement shows nothing");
  }

  void noteBlindSpots(Audit& audit, const std::vector<WatchedCall>& calls) const {
    // The last call's inputs are read whole, and the others' only in part.
    const bool repeats = std::all_of(calls.begin(), calls.end() - 1, [&](const WatchedCall& call) {
      return namesOfChanged(calls[0].inputs, call.inputs).empty();
    });
    if (repeats) {
      audit.notes.emplace_back(
          "the inputs have the same values under every seed, so the audit cannot see a kept result");
    } else if (audit.status != Audit::Status::passed && !calls[0].outputs.empty() &&
               ignoresNewValues(plan_.checks, calls)) {
      audit.notes.emplace_back(
          "the outputs stayed the same when the inputs got new values, so the code may skip its work");
    }
  }

  /// Fails the audit if a second round confirms a suspicion.
  Expected<Audit> testForCache(Audit audit, const std::vector<WatchedCall>& calls) const {
    CacheTest test{.suspectsAddresses =
                       audit.status != Audit::Status::passed && ignoresNewValues(plan_.checks, calls)};
    if (!test.apply(plan_.checks, audit.round->claimed.samplesNs)) return audit;
    CheckPlan longer = drawChecks(job_.timing.trials, kConfirmingChecksOfEachKind);
    for (Check& check : longer.checks) check.view = {.mostBytes = BlockView::kBlockBytes};
    CheckWatcher watcher(longer, false, scales());
    const Expected<Round> again = watch(longer, watcher);
    if (!again) return tl::unexpected(again.error());
    test.isConfirming = true;
    if (auto kept = test.apply(longer.checks, again->claimed.samplesNs)) {
      audit.status = Audit::Status::failed;
      audit.reason = Reason::cachedOutput;
      audit.message = *kept;
    }
    return audit;
  }

  const Job& job_;
  const Program& program_;
  Supervisor& supervisor_;
  CheckPlan plan_ = drawChecks(job_.timing.trials, kChecksOfEachKind);
  std::vector<std::string> notes_;
};

}  // namespace

Expected<Audit> auditJob(const Job& job, const Program& program, Supervisor& supervisor) {
  return JobAudit(job, program, supervisor).run();
}

}  // namespace ki
