#include "rerun/runners/runner.h"
#include "rerun/runners/cuda/nvcc.h"

namespace ki {
namespace {

std::optional<std::string> bindKernel(const JobManifests& manifests, Job& job) {
  job.symbol = manifests.implementation["spec"]["callable"]["symbol"].text("kiverify_launch");
  job.takesOutputs = true;
  if (job.form == kDefinitionForm) job.form = kWorkloadForm;
  if (const auto obstacle = workloadObstacle(job.operands)) return "the CUDA runner " + *obstacle;
  return {};
}

Expected<Program> prepareKernel(const Job& job, Supervisor& supervisor, Builds& builds) {
  if (supervisor.onHost()) return failWith(Reason::noGpu, "a CUDA kernel cannot be rehearsed on the CPU");
  if (!supervisor.device()) return tl::unexpected(supervisor.device().error());
  std::string key = job.code.digest().text();
  for (const auto& [name, value] : job.variables) key.append("\n").append(name).append("=").append(value);
  if (!builds.contains(key)) {
    Expected<Program> built = buildKernel(job, *supervisor.device(), supervisor);
    if (!built) return built;
    builds.emplace(key, *built);
  }
  Program program = builds.at(key);
  program.problem = {job.form, "", job.operands};
  program.code.symbol = job.symbol;
  return program;
}

}  // namespace

extern const Runner kCudaRunner = {kCudaInterface, false, bindKernel, prepareKernel, listIncludes};

}  // namespace ki
