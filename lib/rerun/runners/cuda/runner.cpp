#include "rerun/runners/runner.h"
#include "rerun/runners/cuda/nvcc.h"

namespace ki {
namespace {

std::optional<std::string> bindKernel(const JobManifests& manifests, Job& job) {
  job.symbol = manifests.implementation["spec"]["callable"]["symbol"].text("kiverify_launch");
  job.takesOutputs = true;
  if (const auto obstacle = workloadObstacle(job)) return "the CUDA runner " + *obstacle;
  return {};
}

std::optional<Outcome> prepareKernel(Workers& workers, const ScratchDirectory& /*scratch*/,
                                     WorkerRequest& request) {
  if (workers.onHost())
    return Outcome::because(Reason::noGpu, "a CUDA kernel cannot be rehearsed on the CPU");
  if (const auto* failure = std::get_if<Outcome>(&workers.device())) return *failure;
  const OrOutcome<const KernelBuild*> built =
      buildKernel(request.job, std::get<Device>(workers.device()), workers);
  if (const auto* failure = std::get_if<Outcome>(&built)) return *failure;
  const KernelBuild& kernel = *std::get<const KernelBuild*>(built);
  request.task = "kernel";
  request.code = kernel.library();
  request.variables = kernel.variables;
  request.toolchain = kernel.toolchain;
  return {};
}

}  // namespace

extern const Runner kCudaRunner = {kCudaInterface, false, bindKernel, prepareKernel};

}  // namespace ki
