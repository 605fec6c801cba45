#include "base/wording.h"
#include "model/vocabulary.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkAgainstProtocol(Context& context, const Run& run) {
  const auto primary = run.primary();
  context.canCheck(run, primary && run.protocol() != nullptr);
  if (!primary) return;
  constexpr const char* kHelp = "name the protocol and the workload that the run really followed";
  const char* statisticField =
      run.timing ? "/spec/timing/primaryStatistic" : "/spec/measurements/0/statistic";
  const Protocol* protocol = run.protocol();
  const std::string_view statistic = canonicalStatistic(primary->statistic);
  const bool otherStatistic =
      protocol != nullptr && canonicalStatistic(protocol->primaryStatistic) != statistic;
  if (otherStatistic) {
    context.report(run, statisticField,
                   fmt::format("the run's primary statistic is {}, but its protocol's is {}",
                               primary->statistic, protocol->primaryStatistic),
                   kHelp);
  }
  if (protocol != nullptr && protocol->samples && primary->samples &&
      *protocol->samples != *primary->samples) {
    context.report(run, run.timing ? "/spec/timing/samples" : "/spec/measurements/0/sampleCount",
                   fmt::format("the run has {} samples, but its protocol takes {}",
                               grouped(*primary->samples), grouped(*protocol->samples)),
                   kHelp);
  }
  const Workload* suite = run.workload();
  if (suite == nullptr || !suite->isSuite()) return;
  if (suite->aggregationMetric != primary->metric ||
      (!otherStatistic && canonicalStatistic(suite->aggregationStatistic) != statistic)) {
    context.report(
        run, statisticField,
        fmt::format("the run gives the {} of {}, but its suite is scored by the {} of {}", primary->statistic,
                    primary->metric, suite->aggregationStatistic, suite->aggregationMetric),
        kHelp);
  }
}

}  // namespace

extern const Rule kProtocolMismatch = {
    "protocol-mismatch",
    Severity::error,
    "A run does not follow its protocol, or its suite",
    R"(Its primary statistic and its sample count must be the protocol's. A run of a suite must give the
metric and statistic of the suite's aggregation.)",
    "The protocol takes 100 samples, and the run reports 5.",
    forEachLinted<Run, checkAgainstProtocol>};

}  // namespace ki
