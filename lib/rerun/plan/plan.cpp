#include "rerun/plan/plan.h"

#include <fmt/format.h>

#include <unordered_set>

#include "base/error.h"
#include "base/wording.h"
#include "catalog/run_lookup.h"
#include "gate/gate.h"
#include "model/precision.h"
#include "rerun/plan/published_scores.h"
#include "rerun/plan/read_job.h"
#include "rerun/plan/urgency.h"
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
          .minimum = run.timing->minimum,
          .maximum = run.timing->maximum,
          .isImprecise = hasImpreciseMean(run)};
}

void readEnvironment(Node spec, RunPlan& plan) {
  const Node hardware = spec["hardware"];
  plan.hardware = {
      .product = std::string(hardware["product"].text()),
      .formFactor = std::string(hardware["formFactor"].text()),
      .architecture = std::string(hardware["architecture"].text()),
      .memoryBytes = hardware["memoryBytes"].figure(),
      .count = hardware["count"].figure(),
      .isAnyVariant = !plan.job->suite.empty() && hardware["formFactor"].text().starts_with("runner:")};
  const Node software = spec["software"];
  const Node framework = software["framework"];
  const bool isTorch = framework["name"].text() == "pytorch" || framework["name"].text() == "torch";
  const TimingProfile& profile = plan.job->timing.profile;
  plan.software = {.driver = std::string(software["driver"].text()),
                   .cuda = std::string(software["cudaToolkit"].text()),
                   .torch = std::string(isTorch ? framework["version"].text() : profile.torch),
                   .compiler = std::string(software["compiler"].text())};
  if (!profile.excuse.empty()) plan.excuses.push_back({Reason::faster, profile.excuse});
  if (auto why = hardwareExcuse(plan.hardware)) plan.excuses.push_back({Reason::none, *why});
}

/// Fills in what a rerun needs, or says why there can be none.
std::optional<Outcome> prepareRun(const CheckedRecords& records, const AnyRun& any,
                                  const PlanContext& context, PublishedScores& scores, RunPlan& plan) {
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
  const JobManifests manifests{.implementation = records.manifestOf(run->implementation(), trees),
                               .workload = records.manifestOf(run->workload(), trees),
                               .protocol = records.manifestOf(run->protocol(), trees),
                               .operation = records.manifestOf(run->workload()->operation(), trees),
                               .run = records.manifestOf(run, trees),
                               .environment = environment,
                               .record = run,
                               .axes = axesOf(*run->workload())};
  Expected<Job> job = PublishedScores::holds(*run) ? scores.loadJob(manifests, records.catalog(), plan)
                                                   : context.sources.loadJob(manifests, records.catalog());
  if (!job) return job.error();
  const Staleness staleness = stalenessOf(records.evidence(), *run);
  if (staleness == Staleness::stale)
    return Outcome::because(Reason::staleSource, sourceOf(records.evidence(), *run)->rebuilt.staleness);
  if (records.isRetracted(*run)) plan.notes.push_back(fmt::format("the run is {}", run->withdrawn));
  if (lacksOnlyEvidence) plan.notes.emplace_back("the run's status is incomplete_evidence");
  if (const Finding* mismatch = records.sourceError(*run)) plan.notes.push_back(mismatch->message);
  if (isRebuildable(*run) && staleness == Staleness::unknown) {
    plan.notes.emplace_back(
        "--source has no git history of this run, so it cannot tell whether the module changed after it was "
        "timed");
  }
  if (job->suite.empty()) plan.claim = claimOf(*run, job->timing);
  plan.adopt(std::move(*job), environment["spec"], context.environment, context.method);
  readEnvironment(environment["spec"], plan);
  return {};
}

RunPlan planRun(const CheckedRecords& records, const AnyRun& run, const PlanContext& context,
                PublishedScores& scores) {
  RunPlan plan{.run = run.digest, .name = std::string(run.name.view())};
  const auto primary = run.as<Run>() != nullptr ? run.as<Run>()->primary() : std::nullopt;
  if (primary && primary->unit == "ns") plan.reportedNs = primary->value;
  const bool anyHardware = context.method.onHost || context.method.anyGpu;
  if (auto refusal = prepareRun(records, run, context, scores, plan)) {
    plan.outcome = *refusal;
  } else if (auto obstacle = hardwareObstacle(plan.hardware); obstacle && !anyHardware) {
    plan.outcome = Outcome::because(Reason::hardwareMismatch, *obstacle + std::string(kAnyGpuOffer));
  } else {
    plan.outcome.message = "it can be rerun on " + plan.hardware.describe();
  }
  return plan;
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

PairPlan planPair(const CheckedRecords& records, const RunLookup& lookup, const Comparison& comparison,
                  const PlanContext& context, PublishedScores& scores) {
  PairPlan pair{.comparison = comparison.digest,
                .name = std::string(comparison.name.view()),
                .speedup = comparison.speedup};
  const auto refuse = [&](std::string message) {
    pair.outcome = Outcome::because(Reason::invalidRecord, std::move(message));
    return pair;
  };
  for (const Symbol reference : comparison.runs) {
    const std::vector<const AnyRun*> found = lookup.find(reference);
    if (found.size() != 1) return refuse(lookup.explain(reference, found));
    pair.runs.push_back(planRun(records, *found[0], context, scores));
    if (std::ranges::count(pair.runs, found[0]->digest, &RunPlan::run) > 1)
      return refuse(fmt::format("it names {} twice", found[0]->name));
    if (comparison.fastest && lookup.find(*comparison.fastest) == found) pair.fastest = pair.runs.size() - 1;
  }
  if (comparison.fastest && !pair.fastest) return refuse("its fastest is not one of its runs");
  const auto unready = std::ranges::find_if_not(pair.runs, &RunPlan::isReady);
  if (unready == pair.runs.end()) {
    pair.outcome.message = "its runs can be rerun in turn";
  } else {
    pair.outcome = unready->outcome.about(unready->name);
  }
  return pair;
}

std::vector<PairPlan> planPairs(const CheckedRecords& records, const PlanContext& context,
                                const PlanRequest& request, const std::vector<const AnyRun*>& chosen,
                                PublishedScores& scores) {
  std::vector<const Comparison*> comparisons = records.catalog().all<Comparison>();
  std::erase_if(comparisons, [&](const Comparison* one) {
    const auto isGone = [&](Symbol run) {
      return namesRetracted(records.evidence().history->retracted, run);
    };
    return !records.isAsked(one->origin.file) || (!one->speedup && !one->fastest) ||
           (request.runs.empty() && std::ranges::any_of(one->runs, isGone));
  });
  if (comparisons.empty()) return {};
  const RunLookup lookup(records.catalog());
  std::unordered_set<Digest> asked;
  for (const AnyRun* run : chosen) asked.insert(run->digest);
  std::vector<PairPlan> pairs;
  for (const Comparison* comparison : comparisons) {
    PairPlan pair = planPair(records, lookup, *comparison, context, scores);
    const auto count =
        std::ranges::count_if(pair.runs, [&](const RunPlan& one) { return asked.contains(*one.run); });
    const auto isRetracted = [&](const RunPlan& one) {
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

Plan planRuns(const CheckedRecords& records, const PlanContext& context, const PlanRequest& request) {
  std::vector<const AnyRun*> runs = chooseRuns(records, request.runs);
  if (!request.base.empty()) {
    const auto digests = runsAddedSince(request.base, request.paths, context.settings.here, context.jobs);
    const std::unordered_set<Digest> added(digests.begin(), digests.end());
    std::erase_if(runs, [&](const AnyRun* run) { return !added.contains(run->digest); });
  }
  std::vector<RunPlan> plan;
  for (const Finding* finding : records.unreadable()) {
    if (records.isAsked(finding->place.file))
      plan.push_back({.name = finding->path, .outcome = refusalFor(*finding)});
  }
  PublishedScores scores(context.sources);
  for (const AnyRun* run : runs) plan.push_back(planRun(records, *run, context, scores));
  noteUrgency(records, plan);
  std::vector<PairPlan> pairs = planPairs(records, context, request, runs, scores);
  if (plan.empty() && pairs.empty() && request.base.empty())
    throw Error("found no runs in {}", listOf(request.paths));
  return {std::move(plan), std::move(pairs)};
}

void fitToCard(Plan& plan, const Expected<Device>& card, const Method& method) {
  const auto fit = [&](RunPlan& run) {
    if (!run.isReady()) return;
    const std::optional<std::string> difference =
        card ? hardwareDifference(run.hardware, *card) : std::nullopt;
    if (!card) run.outcome = card.error();
    if (difference && method.anyGpu) run.otherHardware = *difference;
    if (difference && !method.anyGpu)
      run.outcome = Outcome::because(Reason::hardwareMismatch, *difference + std::string(kAnyGpuOffer));
  };
  std::ranges::for_each(plan.runs, fit);
  for (PairPlan& pair : plan.pairs) std::ranges::for_each(pair.runs, fit);
}

}  // namespace ki
