#include <algorithm>
#include <array>

#include <fmt/format.h>
#include "rerun/job/tensor_data.h"
#include "rerun/runners/runner.h"

namespace ki {

extern const Runner kTorchEagerRunner, kTorchCompileRunner, kSolutionRunner, kFunctionRunner,
    kDestinationRunner, kModuleFunctionRunner, kExtensionRunner, kExtensionDestinationRunner, kCudaRunner;
constexpr std::array kRunners{&kTorchEagerRunner, &kTorchCompileRunner,         &kSolutionRunner,
                              &kFunctionRunner,   &kDestinationRunner,          &kModuleFunctionRunner,
                              &kExtensionRunner,  &kExtensionDestinationRunner, &kCudaRunner};

std::optional<std::string> workloadObstacle(const Operands& operands) {
  for (const TensorSpec& tensor : operands.tensors) {
    if (const auto obstacle = tensorObstacle(tensor))
      return fmt::format("cannot make the tensor {}: {}", tensor.name, *obstacle);
  }
  return {};
}

std::optional<std::string> argumentObstacle(const Operands& operands) {
  if (operands.parameters.empty())
    return "the operation is not loaded, and it gives the order of the arguments";
  for (const std::string& name : operands.parameters) {
    if (std::ranges::count(operands.tensors, name, &TensorSpec::name) == 0 &&
        std::ranges::count(operands.scalars, name, &ScalarSpec::name) == 0) {
      return "the workload gives no value for the input " + name;
    }
  }
  return {};
}

Outcome refusalOfStray(std::string_view path) {
  return Outcome::because(
      Reason::sourceMissing,
      fmt::format(
          "the code loads {}, which is neither in its own folder nor part of an installed package, so no "
          "digest or version would cover it; move it beside the code, or install it, and not as editable",
          path));
}

const Runner* findRunner(std::string_view interface) {
  const auto* const found = std::ranges::find(kRunners, interface, &Runner::interface);
  return found == kRunners.end() ? nullptr : *found;
}

std::vector<std::string> runnerInterfaces() {
  std::vector<std::string> names(kRunners.size());
  std::ranges::transform(kRunners, names.begin(), &Runner::interface);
  return names;
}

}  // namespace ki
