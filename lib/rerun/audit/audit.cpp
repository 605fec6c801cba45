#include "rerun/audit/audit.h"

#include <fmt/format.h>
#include <set>
#include "base/wording.h"
#include "rerun/audit/caching.h"
#include "rerun/audit/outputs.h"
#include "rerun/audit/reference.h"
#include "rerun/measure/inspection.h"

namespace ki {
namespace {

constexpr int kChecksOfEachKind = 2;
constexpr int kConfirmingChecksOfEachKind = 7;

bool isOwnReference(const Job& job) {
  return job.reference.bytes == job.sourceBytes;
}

/// A file may hold both the reference and other code, which is then worth comparing with it.
bool callsTheReference(const Job& job) {
  return isOwnReference(job) && (job.inputsFrom == InputSource::file || job.symbol == "run");
}

/// The faults that show without a reference.
std::optional<Audit> findOwnFault(const Job& job, const std::vector<WatchedCall>& calls) {
  for (const WatchedCall& call : calls) {
    if (!call.overrun.empty())
      return Audit::failure(
          Reason::wrongOutput,
          fmt::format("the code wrote outside the tensor {}, over its guard bytes", call.overrun));
    for (size_t index = 0; index < call.outputs.size(); ++index) {
      const SeenOutput& output = call.outputs[index];
      const std::string name = outputName(job, index, call.outputs.size());
      if (!output.opaque.empty()) {
        return Audit::failure(
            Reason::deferredWork,
            fmt::format("{} is a {} and no plain tensor, so its work may be done after the timer has stopped",
                        name, quote(output.opaque)));
      }
      if (output.late)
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
  if (job.mutation != "none") return {};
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
  JobAudit(const Job& job, JobRounds& rounds, Workers& workers, AuditTrail trail)
      : job_(job),
        rounds_(rounds),
        workers_(workers),
        trail_(trail),
        plan_(drawChecks(job.timing.trials, kChecksOfEachKind)) {}

  OrOutcome<Audit> run() {
    const bool compares = !job_.reference.path.empty() && !callsTheReference(job_);
    OrOutcome<Round> watched = watch(plan_, compares ? folder_.path() : "");
    if (const auto* failure = std::get_if<Outcome>(&watched)) return blame(*failure);
    const Round& round = std::get<Round>(watched);
    OrOutcome<Audit> result = compares ? compare(round.watchedCalls) : withoutComparing(round.watchedCalls);
    auto* audit = std::get_if<Audit>(&result);
    if (audit == nullptr) return result;
    if (!audit->failed()) {
      noteBlindSpots(*audit, round.watchedCalls);
      if (auto stopped = testForCache(round, *audit)) return *stopped;
    }
    audit->round = round;
    return result;
  }

 private:
  OrOutcome<Round> watch(const CheckPlan& plan, const std::string& folder) {
    std::vector<Round> ran;
    const auto failure = rounds_.addAuditRound(ran, encodeChecks(plan.checks, folder), plan.trials);
    // The timed rounds look for escaped work themselves, and no hook of the audit disturbs them.
    if (failure && failure->reason != Reason::escapedWork) {
      trail_.rounds.insert(trail_.rounds.end(), ran.begin(), ran.end());
      return *failure;
    }
    if (ran[0].watchedCalls.size() == plan.checks.size()) return ran[0];
    return Outcome::because(Reason::workerFailed, "the worker's reply leaves out a call of the audit");
  }

  /// A solution's worker runs a part of the reference too, so the reference is tried alone before the code is
  /// blamed.
  Outcome blame(const Outcome& failure) {
    if (failure.reason != Reason::workerFailed || job_.inputsFrom != InputSource::reference) return failure;
    const OrOutcome<ReferenceRun> tried = tryReference(job_, workers_);
    const auto* own = std::get_if<Outcome>(&tried);
    return own != nullptr && own->reason == Reason::referenceFailed ? *own : failure;
  }

  Audit withoutComparing(const std::vector<WatchedCall>& calls) const {
    if (auto fault = findOwnFault(job_, calls)) return *fault;
    if (callsTheReference(job_)) return Audit::without(Reason::isReference, "the code is the reference");
    // A reference that is not at hand might change the same inputs.
    if (auto fault = job_.reference.isNamed ? std::nullopt : findChangedInput(job_, calls, {})) return *fault;
    return Audit::without(Reason::noReference, job_.reference.absence);
  }

  OrOutcome<Audit> compare(const std::vector<WatchedCall>& calls) {
    if (auto fault = findOwnFault(job_, calls)) return *fault;
    const std::vector<Check> checks = distinctChecks(plan_.checks);
    const OrOutcome<ReferenceRun> first = runReference(job_, workers_, checks, folder_.path());
    if (const auto* failure = std::get_if<Outcome>(&first)) {
      if (failure->verdict == Verdict::inconclusive) return *failure;
      return Audit{.reason = Reason::referenceFailed, .message = failure->message, .log = failure->log};
    }
    const auto& reference = std::get<ReferenceRun>(first);
    if (!reference.onGpu && !workers_.onHost())
      addNote(trail_.notes, "the reference ran on the CPU, since its PyTorch cannot use CUDA");
    if (auto fault = findChangedInput(job_, calls, reference.calls)) return *fault;
    Audit audit = compareOutputs(job_, {plan_.checks, calls, reference.calls, folder_.path()});
    if (audit.failed() && audit.errors && reference.onGpu) {
      // By default cuDNN rounds a convolution's fp32 inputs to TF32, and code that does not is no less right.
      const OrOutcome<ReferenceRun> second = runReference(job_, workers_, checks, folder_.path(), true);
      if (const auto* exact = std::get_if<ReferenceRun>(&second)) {
        Audit other = compareOutputs(job_, {plan_.checks, calls, exact->calls, folder_.path()});
        if (other.status == Audit::Status::passed) {
          addNote(trail_.notes, "the outputs match the reference's only when its cuDNN does not use TF32");
          audit = std::move(other);
        }
      } else if (std::get<Outcome>(second).verdict == Verdict::inconclusive) {
        return std::get<Outcome>(second);
      }
    }
    if (audit.status != Audit::Status::passed || !isOwnReference(job_)) return audit;
    return Audit::without(Reason::isReference,
                          "the code is in the reference's own file, so their agreement shows nothing");
  }

  void noteBlindSpots(const Audit& audit, const std::vector<WatchedCall>& calls) const {
    // The last call's inputs are summed whole, and the others' only in part.
    const bool repeats = std::all_of(calls.begin(), calls.end() - 1,
                                     [&](const WatchedCall& call) { return call.inputs == calls[0].inputs; });
    if (repeats) {
      addNote(trail_.notes,
              "the inputs have the same values under every seed, so the audit cannot see a kept result");
    } else if (audit.status != Audit::Status::passed && !calls[0].outputs.empty() &&
               ignoresNewValues(plan_.checks, calls)) {
      addNote(trail_.notes,
              "the outputs stayed the same when the inputs got new values, so the code may skip its work");
    }
  }

  /// Fails the audit if a second round confirms a suspicion. Gives an outcome if that round could not be run.
  std::optional<Outcome> testForCache(const Round& round, Audit& audit) {
    CacheTest test{.suspectsAddresses = audit.status != Audit::Status::passed &&
                                        ignoresNewValues(plan_.checks, round.watchedCalls)};
    if (!test.apply(plan_.checks, round.samplesNs)) return {};
    CheckPlan longer = drawChecks(job_.timing.trials, kConfirmingChecksOfEachKind);
    for (Check& check : longer.checks) check.view = {.mostBytes = BlockView::kBlockBytes};
    const OrOutcome<Round> again = watch(longer, "");
    if (const auto* failure = std::get_if<Outcome>(&again)) return *failure;
    test.isConfirming = true;
    if (auto kept = test.apply(longer.checks, std::get<Round>(again).samplesNs)) {
      audit.status = Audit::Status::failed;
      audit.reason = Reason::cachedOutput;
      audit.message = *kept;
    }
    return {};
  }

  const Job& job_;
  JobRounds& rounds_;
  Workers& workers_;
  AuditTrail trail_;
  CheckPlan plan_;
  ScratchDirectory folder_;
};

}  // namespace

OrOutcome<Audit> auditJob(const Job& job, JobRounds& rounds, Workers& workers, AuditTrail trail) {
  return JobAudit(job, rounds, workers, trail).run();
}

}  // namespace ki
