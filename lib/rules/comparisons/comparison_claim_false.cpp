#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

Figure primaryValueOf(const AnyRun& run) {
  const auto primary = run.as<Run>() == nullptr ? std::nullopt : run.as<Run>()->primary();
  return primary ? primary->value : Figure();
}

void checkFastest(Context& context, const StatedComparison& stated) {
  std::vector<const Run*> timed;
  for (const AnyRun* run : stated.runs) {
    if (run->as<Run>() != nullptr) timed.push_back(run->as<Run>());
  }
  const std::vector<Ranked> ranking = rankRuns(timed, Hindsight::listings);
  const auto report = [&](std::string_view why) {
    context.report(*stated.document, "/spec/fastest",
                   fmt::format("{} is not the fastest: {}", stated.fastest->name, why),
                   "name the run that is alone at rank 1, or leave the claim out");
  };
  const auto own =
      std::ranges::find_if(ranking, [&](const Ranked& ranked) { return ranked.run == stated.fastest; });
  if (ranking.empty()) return report("serving runs have no single rank");
  if (own == ranking.end()) return report("it is not one of the compared runs");
  const Ranked& rival = ranking[own == ranking.begin() ? 1 : 0];
  if (rival.rank > 1) return;
  report(fmt::format("at {} it {} {}, at {}", formatValue(*own), own->rank == 1 ? "ties with" : "is behind",
                     rival.run->name, formatValue(rival)));
}

void checkSpeedup(Context& context, const StatedComparison& stated) {
  const double claimed = *stated.document->speedup;
  const bool isRate = stated.runs[0]->as<Run>() != nullptr && stated.runs[0]->as<Run>()->measuresRate();
  const Figure actual =
      *primaryValueOf(*stated.runs[isRate ? 0 : 1]) / *primaryValueOf(*stated.runs[isRate ? 1 : 0]);
  if (std::isfinite(*actual) && std::abs(claimed - *actual) <= 0.01 * *actual) return;
  context.report(*stated.document, "/spec/speedup",
                 actual ? fmt::format("speedup is {}, but the {} run's value over the {}'s is {:.4g}",
                                      formatNumber(claimed), isRate ? "first" : "second",
                                      isRate ? "second" : "first", *actual)
                        : "these runs have no values to take a speedup of",
                 "write the measured ratio, with the faster run listed first");
}

void checkEvent(Context& context, const StatedComparison& stated) {
  const AnyRun& run = *stated.runs[0];
  const auto report = [&](std::string_view field, std::string message) {
    context.report(stated.event->origin, field, run.digest, std::move(message),
                   "the event does not follow from the runs: get the export from the registry again");
  };
  if (run.key && Digest::parse(stated.event->key) != run.key) {
    report("/comparisonKey", fmt::format("the record is claimed in the cohort {}, but its run has the key {}",
                                         stated.event->key, run.key->text()));
  }
  if (stated.runs.size() > 1 && stated.obstacles.empty() &&
      *primaryValueOf(run) >= *primaryValueOf(*stated.runs[1])) {
    report("/runId", fmt::format("{} is claimed as a record, but its {} does not beat the {} of {}", run.name,
                                 formatNumber(*primaryValueOf(run)),
                                 formatNumber(*primaryValueOf(*stated.runs[1])), stated.runs[1]->name));
  }
}

void checkComparisonClaimFalse(Context& context) {
  const auto& comparisons = context.shared<StatedComparisons>();
  context.skipped(comparisons.incomplete);
  for (const StatedComparison& stated : comparisons.resolved) {
    if (stated.event != nullptr) {
      context.canCheck(stated.runs[0]->key && stated.obstacles.empty());
      checkEvent(context, stated);
    } else if ((stated.document->fastest || stated.document->speedup) &&
               context.canCheck(stated.obstacles.empty())) {
      if (stated.fastest != nullptr) checkFastest(context, stated);
      if (stated.document->speedup) checkSpeedup(context, stated);
    }
  }
}

}  // namespace

extern const Rule kComparisonClaimFalse = {
    "comparison-claim-false",
    Severity::error,
    "A claimed winner, speedup or record does not follow from the runs",
    R"(A Comparison's fastest must be alone at rank 1 among its runs, and its speedup within 1% of the second
run's value over the first's, or the inverse for a rate. A record event's run must have the event's key, and
beat its predecessor. Claims about runs that cannot be compared are counted as skipped.)",
    "speedup is 2.0 for runs of 1.6 ms and 2.3 ms.",
    checkComparisonClaimFalse};

}  // namespace ki
