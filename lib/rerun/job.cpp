#include "rerun/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/wording.h"
#include "document/json_writer.h"
#include "rerun/tensor_data.h"

namespace ki {
namespace {

constexpr std::array<std::string_view, 3> kInterfaces{"torch_eager", "torch_compile_inductor",
                                                      "kiverify_cuda"};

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
  const std::string_view statistic = timing["primaryStatistic"].text();
  if (statistic == "mean" || statistic == "median") return {};
  return fmt::format("the statistic is {}, and only a mean or a median can be checked", quote(statistic));
}

/// Gives the runner what it needs of the implementation and the workload.
std::optional<std::string> bindArguments(const JobManifests& manifests, Job& job) {
  const Node symbol = manifests.implementation["spec"]["callable"]["symbol"];
  const Node operation = manifests.operation["spec"];
  job.inputs = readWorkloadData(manifests.workload["spec"]).tensors;
  for (const Node output : operation["outputs"].items()) {
    if (!namesArgument(operation["inputs"], output["name"].text()))
      job.outputs.emplace_back(output["name"].text());
  }
  if (job.interface != Interface::cuda) {
    std::erase_if(job.inputs,
                  [&](const TensorSpec& tensor) { return std::ranges::count(job.outputs, tensor.name) > 0; });
    if (symbol.text("Model") == "Model" || symbol.text() == "Model.forward") return {};
    return fmt::format("the implementation's symbol is {}, and the PyTorch runner calls Model.forward",
                       quote(symbol.text()));
  }
  job.symbol = symbol.text("kiverify_launch");
  job.workload = JsonWriter().value(manifests.workload["spec"]).finish();
  for (const TensorSpec& tensor : job.inputs) {
    if (const auto obstacle = tensorObstacle(tensor)) {
      return fmt::format("the CUDA runner cannot make the tensor {}: {}", tensor.name, *obstacle);
    }
  }
  return {};
}

}  // namespace

std::string_view nameOf(Interface interface) {
  return kInterfaces.at(static_cast<size_t>(interface));
}

OrOutcome<Job> readJob(const JobManifests& manifests) {
  if (auto obstacle = statisticObstacle(manifests)) return Outcome::because(Reason::noRunner, *obstacle);
  const Node interface = manifests.implementation["spec"]["callable"]["interface"];
  const auto* const known = std::find(kInterfaces.begin(), kInterfaces.end(), interface.text());
  if (known == kInterfaces.end()) {
    return Outcome::because(
        Reason::noRunner,
        fmt::format("the implementation {}, and there are runners for {}",
                    interface ? "has the interface " + quote(interface.text()) : "states no interface",
                    listOf({kInterfaces.begin(), kInterfaces.end()})));
  }
  Job job{.interface = static_cast<Interface>(known - kInterfaces.begin())};
  if (auto obstacle = bindArguments(manifests, job)) return Outcome::because(Reason::noRunner, *obstacle);

  OrOutcome<TimingPlan> timing = planTiming(manifests.protocol["spec"], manifests.run["spec"]);
  if (const auto* refusal = std::get_if<Outcome>(&timing)) return *refusal;
  job.timing = std::get<TimingPlan>(std::move(timing));
  job.conditions =
      readCardConditions(manifests.protocol["spec"], manifests.environment["spec"], manifests.run["spec"]);
  return job;
}

}  // namespace ki
