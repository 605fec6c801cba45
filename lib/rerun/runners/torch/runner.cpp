#include <algorithm>

#include "base/wording.h"
#include "rerun/measure/installation.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

std::optional<std::string> bindModule(const JobManifests& manifests, Job& job) {
  const Node symbol = manifests.implementation["spec"]["callable"]["symbol"];
  std::erase_if(job.inputs,
                [&](const TensorSpec& tensor) { return std::ranges::count(job.outputs, tensor.name) > 0; });
  if (symbol.text("Model") == "Model" || symbol.text() == "Model.forward") return {};
  return fmt::format("the implementation's symbol is {}, and the PyTorch runner calls Model.forward",
                     quote(symbol.text()));
}

std::optional<Outcome> prepareModule(Workers& workers, const ScratchDirectory& scratch,
                                     WorkerRequest& request) {
  request.command = {workers.settings().python, installedPart("torch_worker.py")};
  request.code = scratch.write("module.py", request.job.sourceBytes);
  return {};
}

std::optional<Outcome> checkModule(const Job& job, const Round& round) {
  const std::optional<std::string> difference = inputDifference(job.inputs, round.inputs);
  if (!difference) return {};
  return Outcome::because(Reason::workloadMismatch, *difference);
}

}  // namespace

extern const Runner kTorchEagerRunner = {"torch_eager", true, bindModule, prepareModule, checkModule};
extern const Runner kTorchCompileRunner = {"torch_compile_inductor", true, bindModule, prepareModule,
                                           checkModule};

}  // namespace ki
