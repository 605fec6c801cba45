#include "rerun/plan/plan.h"

#include <fmt/format.h>

#include <unordered_set>

#include "analysis/cohorts.h"
#include "base/error.h"
#include "base/wording.h"
#include "catalog/run_lookup.h"
#include "gate/gate.h"
#include "model/precision.h"
#include "rerun/plan/read_job.h"
#include "rerun/runners/runner.h"
#include "rules/source/evidence.h"

namespace ki {
namespace {

TimingClaim claimOf(const Run& run, const TimingPlan& plan) {
  const double value = run.primary()->value;
  return {.value = value,
          .isMedian = run.timing->median && run.timing->statistic != "mean",
          .slack = roundingSlack(value),
          .deviation = run.stdNs().orElse(0),
          .samples = run.timing->samples.orElse(plan.trials),
          .maximum = run.timing->maximum,
          .isImprecise = hasImpreciseMean(run)};
}

void readEnvironment(Node spec, Verification& verification) {
  const Node hardware = spec["hardware"];
  verification.hardware = {.product = std::string(hardware["product"].text()),
                           .formFactor = std::string(hardware["formFactor"].text()),
                           .architecture = std::string(hardware["architecture"].text()),
                           .memoryBytes = hardware["memoryBytes"].figure(),
                           .count = hardware["count"].figure()};
  const Node framework = spec["software"]["framework"];
  const bool isTorch = framework["name"].text() == "pytorch" || framework["name"].text() == "torch";
  verification.recordedTorch = isTorch ? framework["version"].text() : verification.job->timing.profile.torch;
}

/// Gives the job the record's variables, and lists what else may differ from how the record was made.
void readCircumstances(Node environment, Verification& verification) {
  Job& job = *verification.job;
  StatedVariables stated = readStatedVariables(environment["settings"]["environmentVariables"],
                                               job.sourceBytes, findRunner(job.interface)->runsPython);
  job.variables = std::move(stated.given);
  if (!stated.ignored.empty()) {
    verification.notes.push_back(
        fmt::format("the record states {}, which kiverify does not set", listOf(stated.ignored)));
  }
  if (!stated.unmet.empty()) {
    const std::string why = fmt::format(
        "the record states {}, which can change a time, and which the workers get only if you export the "
        "same value",
        listOf(stated.unmet));
    verification.notes.push_back(why);
    verification.excuses.push_back({Reason::none, why});
  }
  if (!stated.unstated.empty()) {
    verification.notes.push_back(describeUnstated(stated.unstated));
    verification.excuses.push_back({Reason::none, verification.notes.back()});
  }
  if (!job.timing.profile.excuse.empty())
    verification.excuses.push_back({Reason::faster, job.timing.profile.excuse});
  if (auto doubt = hardwareDoubt(verification.hardware))
    verification.excuses.push_back({Reason::none, *doubt});
}

/// Fills in what a rerun needs, or says why there can be none.
std::optional<Outcome> prepareRun(const CheckedRecords& records, const AnyRun& any,
                                  const SourceFiles& sources, Verification& verification) {
  if (auto fault = records.faultOf(any)) return fault;
  const Run* run = any.as<Run>();
  if (run == nullptr) return Outcome::because(Reason::noRunner, "a serving run is not the time of one call");
  // kiverify's own records have this status where their outputs could not be compared.
  const bool lacksOnlyEvidence = run->status == "incomplete_evidence";
  if (!run->passed() && !lacksOnlyEvidence) {
    return Outcome::because(Reason::invalidRecord,
                            fmt::format("the run's status is {}, not passed", run->status));
  }
  std::deque<Tree> trees;
  const Node environment = records.manifestOf(run->environment(), trees);
  OrOutcome<Job> job = sources.loadJob({.implementation = records.manifestOf(run->implementation(), trees),
                                        .workload = records.manifestOf(run->workload(), trees),
                                        .protocol = records.manifestOf(run->protocol(), trees),
                                        .operation = records.manifestOf(run->workload()->operation(), trees),
                                        .run = records.manifestOf(run, trees),
                                        .environment = environment,
                                        .record = run,
                                        .axes = axesOf(*run->workload())});
  if (const auto* refusal = std::get_if<Outcome>(&job)) return *refusal;
  const Staleness staleness = stalenessOf(records.evidence(), *run);
  if (staleness == Staleness::stale)
    return Outcome::because(Reason::staleSource, sourceOf(records.evidence(), *run)->rebuilt.staleness);
  verification.job = std::get<Job>(std::move(job));
  verification.notes = verification.job->timing.notes;
  if (records.isRetracted(*run)) verification.notes.emplace_back("the run is retracted");
  if (lacksOnlyEvidence) {
    verification.notes.emplace_back("the run's status is incomplete_evidence");
  }
  if (const Finding* mismatch = records.sourceError(*run)) verification.notes.push_back(mismatch->message);
  if (isAuditable(*run) && staleness == Staleness::unknown) {
    verification.notes.emplace_back(
        "--source has no git history of this run, so it cannot tell whether the module changed after it was "
        "timed");
  }
  verification.claim = claimOf(*run, verification.job->timing);
  readEnvironment(environment["spec"], verification);
  readCircumstances(environment["spec"], verification);
  return {};
}

Verification planRun(const CheckedRecords& records, const AnyRun& run, const SourceFiles& sources,
                     bool anyHardware) {
  Verification verification{.run = run.digest, .name = std::string(run.name.view())};
  const auto primary = run.as<Run>() != nullptr ? run.as<Run>()->primary() : std::nullopt;
  if (primary && primary->unit == "ns") verification.reportedNs = primary->value;

  if (auto refusal = prepareRun(records, run, sources, verification)) {
    verification.outcome = *refusal;
  } else if (auto obstacle = hardwareObstacle(verification.hardware); obstacle && !anyHardware) {
    verification.outcome = Outcome::because(Reason::hardwareMismatch, *obstacle + std::string(kAnyGpuOffer));
  } else {
    verification.outcome.message = "it can be rerun on " + verification.hardware.describe();
  }
  return verification;
}

std::vector<const AnyRun*> chooseRuns(const CheckedRecords& records,
                                      const std::vector<std::string>& references) {
  std::vector<const AnyRun*> runs;
  std::unordered_set<const AnyRun*> seen;
  if (references.empty()) {
    runs = records.catalog().all<AnyRun>();
    std::erase_if(runs, [&](const AnyRun* run) {
      return !records.isAsked(run->origin.file) || records.isRetracted(*run);
    });
    return runs;
  }
  const RunLookup lookup(records.catalog());
  for (const std::string& reference : references) {
    const AnyRun* run = &lookup.require(reference);
    if (seen.insert(run).second) runs.push_back(run);
  }
  return runs;
}

/// Where signers are configured, a verification that anyone could have written must not put a rerun off.
void notePast(const CheckedRecords& records, std::vector<Verification>& plan) {
  std::unordered_map<Digest, size_t> ranks;
  for (const Cohort& cohort : cohortsOf(records.catalog())) {
    for (const Ranked& ranked : cohort.ranking) ranks.emplace(ranked.run->digest, ranked.rank);
  }
  const Reruns& reruns = records.evidence().reruns;
  for (Verification& one : plan) {
    if (!one.run) continue;
    one.rank = ranks[*one.run];
    for (const SignedCopy* copy : reruns.of(*one.run)) {
      if (!one.triedAt && (copy->signer != nullptr || !reruns.hasSigners()))
        one.triedAt = copy->verification->observedAt;
    }
  }
}

PairVerification planPair(const CheckedRecords& records, const RunLookup& lookup,
                          const Comparison& comparison, const SourceFiles& sources, bool anyHardware) {
  PairVerification pair{.comparison = comparison.digest,
                        .name = std::string(comparison.name.view()),
                        .speedup = comparison.speedup};
  const auto refuse = [&](std::string message) {
    pair.outcome = Outcome::because(Reason::invalidRecord, std::move(message));
    return pair;
  };
  for (const Symbol reference : comparison.runs) {
    const std::vector<const AnyRun*> found = lookup.find(reference);
    if (found.size() != 1) return refuse(lookup.explain(reference, found));
    pair.runs.push_back(planRun(records, *found[0], sources, anyHardware));
    if (std::ranges::count(pair.runs, found[0]->digest, &Verification::run) > 1)
      return refuse(fmt::format("it names {} twice", found[0]->name));
    if (comparison.fastest && lookup.find(*comparison.fastest) == found) pair.fastest = pair.runs.size() - 1;
  }
  if (comparison.fastest && !pair.fastest) return refuse("its fastest is not one of its runs");
  const auto unready = std::ranges::find_if_not(pair.runs, &Verification::isReady);
  if (unready == pair.runs.end()) {
    pair.outcome.message = "its runs can be rerun in turn";
  } else {
    pair.outcome = unready->outcome.about(unready->name);
  }
  return pair;
}

std::vector<PairVerification> planPairs(const CheckedRecords& records, const SourceFiles& sources,
                                        const PlanRequest& request,
                                        const std::vector<const AnyRun*>& chosen) {
  std::vector<const Comparison*> comparisons = records.catalog().all<Comparison>();
  std::erase_if(comparisons, [&](const Comparison* one) {
    return !records.isAsked(one->origin.file) || (!one->speedup && !one->fastest);
  });
  if (comparisons.empty()) return {};
  const RunLookup lookup(records.catalog());
  std::unordered_set<Digest> asked;
  for (const AnyRun* run : chosen) asked.insert(run->digest);
  std::vector<PairVerification> pairs;
  for (const Comparison* comparison : comparisons) {
    PairVerification pair = planPair(records, lookup, *comparison, sources, request.anyHardware);
    const auto count =
        std::ranges::count_if(pair.runs, [&](const Verification& one) { return asked.contains(*one.run); });
    const auto isRetracted = [&](const Verification& one) {
      return records.isRetracted(*records.catalog().find(*one.run)->as<AnyRun>());
    };
    const bool isWanted = !request.runs.empty() ? count == std::ssize(comparison->runs)
                                                : std::ranges::none_of(pair.runs, isRetracted) &&
                                                      (request.base.empty() || count > 0);
    if (isWanted) pairs.push_back(std::move(pair));
  }
  return pairs;
}

}  // namespace

Verifications planRuns(const CheckedRecords& records, const SourceFiles& sources,
                       const PlanRequest& request) {
  std::vector<const AnyRun*> runs = chooseRuns(records, request.runs);
  if (!request.base.empty()) {
    const auto digests = runsAddedSince(request.base, request.paths, request.jobs);
    const std::unordered_set<Digest> added(digests.begin(), digests.end());
    std::erase_if(runs, [&](const AnyRun* run) { return !added.contains(run->digest); });
  }
  std::vector<Verification> plan;
  for (const Finding* finding : records.unreadable()) {
    if (records.isAsked(finding->place.file))
      plan.push_back({.name = finding->path, .outcome = refusalFor(*finding)});
  }
  for (const AnyRun* run : runs) plan.push_back(planRun(records, *run, sources, request.anyHardware));
  notePast(records, plan);
  std::vector<PairVerification> pairs = planPairs(records, sources, request, runs);
  if (plan.empty() && pairs.empty() && request.base.empty())
    throw Error("found no runs in {}", listOf(request.paths));
  return {std::move(plan), std::move(pairs)};
}

}  // namespace ki
