#include <fmt/format.h>

#include "base/wording.h"
#include "rerun/job/build_options.h"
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
  if (job.interface == kModuleFunctionInterface) job.form = kModuleForm;
  job.needsReference = job.form != kWorkloadForm;
  if (job.interface != kFunctionInterface && job.interface != kModuleFunctionInterface)
    job.passesDestinations = job.interface != kExtensionInterface;
  if (job.form == kModuleForm || job.form == kTaskForm) return {};
  Operands drawn = job.operands;
  const size_t others = std::erase_if(drawn.tensors, [&](const TensorSpec& tensor) {
    return job.form == kDefinitionForm &&
           (tensor.generator == kFileGenerator || tensor.generator == kCustomGenerator);
  });
  if (const auto obstacle = workloadObstacle(drawn)) return "kiverify " + *obstacle;
  return others > 0 ? std::nullopt : argumentObstacle(job.operands);
}

std::string_view kindOf(const Job& job) {
  if (job.interface == kExtensionInterface || job.interface == kExtensionDestinationInterface)
    return "extension";
  if (job.interface == kCompileInterface) return "compiled-model";
  return job.interface == kEagerInterface || job.interface == kSolutionInterface ? "model" : "function";
}

Program layCode(const Job& job, const Supervisor& supervisor) {
  Program program{.launch = {.kind = Launch::Kind::pythonWorker}};
  const std::string path = program.launch.workplace->lay("code", job.code);
  if (job.code.isInPlace) program.launch.codeInPlace = path;
  program.code = {.kind = kindOf(job),
                  .path = path,
                  .folder = path.substr(0, path.size() - job.code.entry.size()),
                  .nvcc = supervisor.nvcc()};
  return program;
}

Expected<Program> preparePython(const Job& job, Supervisor& supervisor, Builds& builds) {
  if (const auto obstacle = kindOf(job) == "extension" ? buildObstacle(job.code) : std::nullopt)
    return failWith(Reason::noRunner, *obstacle);
  Program program = layCode(job, supervisor);
  if (job.form == kDefinitionForm || job.form == kTaskForm) {
    // The workloads of a sweep share what the code compiles.
    std::string key = fmt::format("{} {} {} {}", job.interface, job.code.digest().text(), job.code.path,
                                  job.reference.code->digest().text());
    for (const auto& [name, value] : job.variables) key.append("\n").append(name).append("=").append(value);
    program = builds.try_emplace(key, program).first->second;
  }
  program.launch.variables = job.variables;
  program.code.symbol = job.symbol;
  program.code.passesDestinations = job.passesDestinations;
  program.checksInputs = job.form != kWorkloadForm && !job.operands.tensors.empty();
  // Code does not choose the inputs that it is checked on.
  program.isPosedByReference = job.form != kWorkloadForm && job.reference.code && !job.isItsReference();
  program.problem = {job.form, program.code.path, job.operands,
                     !job.isItsReference() || job.timing.newInputs};
  if (!job.reference.data.empty()) {
    const Bundle problem = job.reference.withData();
    program.problem->path = program.launch.workplace->lay(
        fmt::format("problem-{:.16}", problem.digest().text().substr(Digest::kPrefix.size())), problem);
  } else if (program.isPosedByReference && !job.isInReferencesFile()) {
    program.problem->path = program.launch.workplace->lay("problem", *job.reference.code);
  }
  return program;
}

Expected<std::vector<std::string>> listImports(const Job& job, Supervisor& supervisor) {
  Builds none;
  Expected<Program> program = preparePython(job, supervisor, none);
  if (!program) return tl::unexpected(program.error());
  program->start = {.mayUseHost = !job.reference.code && job.form == kModuleForm, .listsFiles = true};
  Session session = supervisor.open(*program);
  session.call({});
  Imports imports = session.imports();
  if (session.failure()) return tl::unexpected(*session.failure());
  return std::move(imports.files);
}

constexpr Runner pythonRunner(std::string_view interface, decltype(Runner::bind) bind) {
  return {interface, true, bind, preparePython, listImports};
}

}  // namespace

extern const Runner kTorchEagerRunner = pythonRunner(kEagerInterface, bindModel);
extern const Runner kTorchCompileRunner = pythonRunner(kCompileInterface, bindModel);
extern const Runner kSolutionRunner = pythonRunner(kSolutionInterface, bindModel);
extern const Runner kFunctionRunner = pythonRunner(kFunctionInterface, bindFunction);
extern const Runner kDestinationRunner = pythonRunner(kDestinationInterface, bindFunction);
extern const Runner kModuleFunctionRunner = pythonRunner(kModuleFunctionInterface, bindFunction);
extern const Runner kExtensionRunner = pythonRunner(kExtensionInterface, bindFunction);
extern const Runner kExtensionDestinationRunner = pythonRunner(kExtensionDestinationInterface, bindFunction);

}  // namespace ki
