#include <fmt/format.h>

#include "base/wording.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

constexpr std::string_view kCompileInterface = "torch_compile_inductor";

std::optional<std::string> bindModel(const JobManifests& manifests, Job& job) {
  job.form = kModuleForm;
  job.needsReference = job.interface == kSolutionInterface;
  job.symbol = job.needsReference ? "ModelNew" : "Model";
  const std::string_view symbol = manifests.implementation["spec"]["callable"]["symbol"].text(job.symbol);
  if (symbol == job.symbol || symbol == job.symbol + ".forward") return {};
  return fmt::format("the implementation's symbol is {}, and the PyTorch runner calls {}.forward",
                     quote(symbol), job.symbol);
}

std::optional<std::string> bindFunction(const JobManifests& manifests, Job& job) {
  job.symbol = manifests.implementation["spec"]["callable"]["symbol"].text();
  if (job.symbol.empty()) return "the implementation's callable.symbol must name the function to call";
  if (const auto obstacle = workloadObstacle(job.operands)) return "kiverify " + *obstacle;
  return argumentObstacle(job.operands);
}

Expected<Program> preparePython(const Job& job, Supervisor& /*supervisor*/, Builds& /*builds*/) {
  const bool isModule = job.form == kModuleForm;
  Program program{.launch = {.kind = Launch::Kind::pythonWorker, .variables = job.variables},
                  .checksInputs = isModule};
  Workplace& workplace = *program.launch.workplace;
  program.code = {.kind = job.interface == kCompileInterface ? "compiled-model"
                          : isModule                         ? "model"
                                                             : "function",
                  .path = workplace.lay("code", job.code),
                  .symbol = job.symbol};
  // Code does not choose the inputs that it is checked on.
  program.isPosedByReference = isModule && job.reference.code && !job.isItsReference();
  const bool isApart = program.isPosedByReference && !job.isInReferencesFile();
  program.problem = {job.form, isApart ? workplace.lay("problem", *job.reference.code) : program.code.path,
                     job.operands, !job.isItsReference() || job.timing.newInputs};
  return program;
}

}  // namespace

extern const Runner kTorchEagerRunner = {kEagerInterface, true, bindModel, preparePython};
extern const Runner kTorchCompileRunner = {kCompileInterface, true, bindModel, preparePython};
extern const Runner kSolutionRunner = {kSolutionInterface, true, bindModel, preparePython};
extern const Runner kFunctionRunner = {kFunctionInterface, true, bindFunction, preparePython};

}  // namespace ki
