#include "rerun/plan/read_job.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/axes.h"
#include "base/wording.h"
#include "model/vocabulary.h"
#include "rerun/job/element_type.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

/// An output as the workload lists it, else as the operation declares it. It has no dtype if that leaves its
/// size open.
TensorSpec resultOf(Node output, const JobManifests& manifests) {
  const std::string_view name = output["name"].text();
  if (const Node listed = manifests.workload["spec"]["tensors"][name]) return readTensorSpec(name, listed);
  const Node declared = output["tensor"] ? output["tensor"] : output["scalar"];
  TensorSpec result{.name = std::string(name),
                    .dtype = std::string(canonicalDtype(declared["dtype"].text()))};
  bool isKnown = findElementType(result.dtype) != nullptr;
  for (const Node size : declared["shape"].items()) {
    const auto axis = manifests.axes.find(size.text());
    const bool isBound = axis != manifests.axes.end() && axis->second >= 0;
    isKnown = isKnown && (size.figure() || isBound);
    result.shape.push_back(isBound ? axis->second : static_cast<int64_t>(size.figure().orElse(0)));
  }
  return isKnown ? result : TensorSpec{.name = result.name};
}

Operands operandsOf(const JobManifests& manifests) {
  const Node workload = manifests.workload["spec"];
  const Node operation = manifests.operation["spec"];
  Operands operands = readOperands(workload);
  operands.mutation = operation["semantics"]["mutation"].text();
  for (const Node input : operation["inputs"].items()) {
    const std::string& name = operands.parameters.emplace_back(input["name"].text());
    // A workload may give a scalar input among its axes.
    const Figure axis = workload["axes"][name].figure();
    if (input["scalar"] && axis && !workload["scalars"][name])
      operands.scalars.push_back({name, std::string(input["scalar"]["dtype"].text()), *axis});
  }
  for (const Node output : operation["outputs"].items())
    operands.results.push_back(resultOf(output, manifests));
  return operands;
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

std::map<std::string, int64_t, std::less<>> axesOf(const Workload& workload) {
  std::map<std::string, int64_t, std::less<>> axes;
  if (workload.cases.size() != 1 || !isSolvable(workload)) return axes;
  const AxisValues solved = AxisSolver(*workload.operation()).solve(workload.cases[0]);
  for (size_t index = 0; index < solved.values.size(); ++index) {
    if (solved.values[index])
      axes.emplace(workload.operation()->axes[index].name.view(), *solved.values[index]);
  }
  return axes;
}

std::string_view formOfWorkload(Node workload) {
  for (const Field tensor : workload["spec"]["tensors"].fields()) {
    const Node data = tensor.value["data"];
    if (data["generator"].text() == kTaskGenerator) return kTaskForm;
    if (data["artifact"]["uri"].text().ends_with(".py")) return kDefinitionForm;
  }
  return kWorkloadForm;
}

Expected<Job> readJob(const JobManifests& manifests) {
  if (auto obstacle = statisticObstacle(manifests)) return failWith(Reason::noRunner, *obstacle);
  const Node interface = manifests.implementation["spec"]["callable"]["interface"];
  const Runner* runner = findRunner(interface.text());
  if (runner == nullptr) {
    return failWith(Reason::noRunner, fmt::format("the implementation {}, and there are runners for {}",
                                                  interface ? "has the interface " + quote(interface.text())
                                                            : "states no interface",
                                                  listOf(runnerInterfaces())));
  }
  Job job{.interface = runner->interface,
          .form = formOfWorkload(manifests.workload),
          .operands = operandsOf(manifests),
          .tolerance = readTolerance(manifests.workload["spec"]["correctness"])};
  if (auto obstacle = runner->bind(manifests, job)) return failWith(Reason::noRunner, *obstacle);
  Expected<TimingPlan> timing = planTiming(manifests.protocol["spec"], manifests.run["spec"],
                                           profileOf(manifests.record, job.interface));
  if (!timing) return tl::unexpected(timing.error());
  job.timing = std::move(*timing);
  job.conditions =
      readCardConditions(manifests.protocol["spec"], manifests.environment["spec"], manifests.run["spec"]);
  job.timing.watchesClocks = job.conditions.clocksLocked;
  return job;
}

}  // namespace ki
