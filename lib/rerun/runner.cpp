#include "rerun/runner.h"

#include <fmt/format.h>

#include "rerun/gaps.h"
#include "rerun/nvcc.h"

namespace ki {

std::optional<Outcome> Runner::addRound(std::vector<Round>& rounds) {
  if (request_.task.empty()) {
    if (auto failure = prepare()) return failure;
  }
  OrOutcome<Round> result = workers_.runRound(request_);
  if (const auto* failure = std::get_if<Outcome>(&result)) return *failure;
  Round& round = rounds.emplace_back(std::get<Round>(std::move(result)));
  if (request_.job.interface == Interface::cuda) round.toolchain = compiledWith_;
  std::optional<Outcome> fault = inspect(round);
  if (fault) round.refusal = fault->reason;
  return fault;
}

std::optional<Outcome> Runner::prepare() {
  if (request_.job.interface != Interface::cuda) {
    request_.task = "module";
    request_.code = scratch_.write("module.py", request_.job.sourceBytes);
    return {};
  }
  if (workers_.onHost())
    return Outcome::because(Reason::noGpu, "a CUDA kernel cannot be rehearsed on the CPU");
  if (const auto* failure = std::get_if<Outcome>(&workers_.device())) return *failure;
  const OrOutcome<const KernelBuild*> built =
      buildKernel(request_.job, std::get<Device>(workers_.device()), workers_);
  if (const auto* failure = std::get_if<Outcome>(&built)) return *failure;
  const KernelBuild& kernel = *std::get<const KernelBuild*>(built);
  request_.task = "kernel";
  request_.code = kernel.library();
  request_.variables = kernel.variables;
  compiledWith_ = kernel.toolchain;
  return {};
}

std::optional<Outcome> Runner::inspect(const Round& round) {
  if (!workers_.onHost()) {
    const auto& expected = std::get<Device>(workers_.device());
    if (!round.device || round.device->uuid != expected.uuid) {
      return Outcome::because(Reason::hardwareMismatch,
                              fmt::format("the worker ran on {}, not on the {} that was checked",
                                          round.device ? "another GPU" : "no GPU", expected.name));
    }
  }
  if (request_.job.interface != Interface::cuda) {
    if (auto difference = inputDifference(request_.job.inputs, round.inputs)) {
      return Outcome::because(Reason::workloadMismatch, *difference);
    }
  }
  return findEscapedWork(round);
}

}  // namespace ki
