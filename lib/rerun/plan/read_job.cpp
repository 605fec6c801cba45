#include "rerun/plan/read_job.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "model/vocabulary.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

bool namesArgument(Node arguments, std::string_view name) {
  return std::any_of(arguments.items().begin(), arguments.items().end(),
                     [&](Node argument) { return argument["name"].text() == name; });
}

std::optional<std::string> statisticObstacle(const JobManifests& manifests) {
  if (manifests.workload["kind"].text() == "WorkloadSuite")
    return "a suite's score is not the time of one call";
  const Node timing =
      manifests.run ? manifests.run["spec"]["timing"] : manifests.protocol["spec"]["measurement"];
  if (!timing) return "the run states no timing";
  const std::string_view statistic = canonicalStatistic(timing["primaryStatistic"].text());
  if (statistic == "mean" || statistic == "median") return {};
  return fmt::format("the statistic is {}, and only a mean or a median can be checked", quote(statistic));
}

TimingProfile profileOf(const Run* run, std::string_view interface) {
  const Source* source = run == nullptr ? nullptr : sourceNamedBy(*run);
  return source != nullptr && source->timingProfile != nullptr ? source->timingProfile(*run, interface)
                                                               : TimingProfile();
}

}  // namespace

OrOutcome<Job> readJob(const JobManifests& manifests) {
  if (auto obstacle = statisticObstacle(manifests)) return Outcome::because(Reason::noRunner, *obstacle);
  const Node interface = manifests.implementation["spec"]["callable"]["interface"];
  const Runner* runner = findRunner(interface.text());
  if (runner == nullptr) {
    return Outcome::because(
        Reason::noRunner,
        fmt::format("the implementation {}, and there are runners for {}",
                    interface ? "has the interface " + quote(interface.text()) : "states no interface",
                    listOf(runnerInterfaces())));
  }
  Job job{.interface = runner->interface, .inputs = readWorkloadData(manifests.workload["spec"]).tensors};
  const Node operation = manifests.operation["spec"];
  for (const Node output : operation["outputs"].items()) {
    if (!namesArgument(operation["inputs"], output["name"].text()))
      job.outputs.emplace_back(output["name"].text());
  }
  if (auto obstacle = runner->bind(manifests, job)) return Outcome::because(Reason::noRunner, *obstacle);
  OrOutcome<TimingPlan> timing = planTiming(manifests.protocol["spec"], manifests.run["spec"],
                                            profileOf(manifests.record, job.interface));
  if (const auto* refusal = std::get_if<Outcome>(&timing)) return *refusal;
  job.timing = std::get<TimingPlan>(std::move(timing));
  job.conditions =
      readCardConditions(manifests.protocol["spec"], manifests.environment["spec"], manifests.run["spec"]);
  return job;
}

}  // namespace ki
