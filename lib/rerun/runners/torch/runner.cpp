#include <algorithm>

#include "base/wording.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

std::optional<std::string> requireModel(const JobManifests& manifests, const std::string& model) {
  const std::string_view symbol = manifests.implementation["spec"]["callable"]["symbol"].text(model);
  if (symbol == model || symbol == model + ".forward") return {};
  return fmt::format("the implementation's symbol is {}, and the PyTorch runner calls {}.forward",
                     quote(symbol), model);
}

std::optional<std::string> bindModule(const JobManifests& manifests, Job& job) {
  job.inputsFrom = InputSource::file;
  return requireModel(manifests, "Model");
}

std::optional<std::string> bindSolution(const JobManifests& manifests, Job& job) {
  job.inputsFrom = InputSource::reference;
  return requireModel(manifests, "ModelNew");
}

std::optional<std::string> bindFunction(const JobManifests& manifests, Job& job) {
  job.symbol = manifests.implementation["spec"]["callable"]["symbol"].text();
  if (job.symbol.empty()) return "the implementation's callable.symbol must name the function to call";
  if (const auto obstacle = workloadObstacle(job)) return "kiverify " + *obstacle;
  return argumentObstacle(job);
}

std::optional<Outcome> preparePython(Workers& workers, const ScratchDirectory& scratch,
                                     WorkerRequest& request) {
  request.command = workers.pythonCommand();
  request.code = scratch.write("module.py", request.job.sourceBytes);
  if (request.job.inputsFrom == InputSource::reference)
    request.reference = scratch.write("reference.py", request.job.reference.bytes);
  return {};
}

std::optional<Outcome> checkModule(const Job& job, const Round& round) {
  std::vector<TensorSpec> inputs = job.data.tensors;
  std::erase_if(inputs, [&](const TensorSpec& tensor) { return job.isOutput(tensor.name); });
  const std::optional<std::string> difference = inputDifference(inputs, round.inputs);
  if (!difference) return {};
  return Outcome::because(Reason::workloadMismatch, *difference);
}

}  // namespace

extern const Runner kTorchEagerRunner = {kEagerInterface, true, bindModule, preparePython, checkModule};
extern const Runner kTorchCompileRunner = {"torch_compile_inductor", true, bindModule, preparePython,
                                           checkModule};
extern const Runner kSolutionRunner = {kSolutionInterface, true, bindSolution, preparePython, checkModule};
extern const Runner kFunctionRunner = {kFunctionInterface, true, bindFunction, preparePython};

}  // namespace ki
