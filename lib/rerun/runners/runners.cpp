#include <algorithm>
#include <array>

#include "rerun/runners/runner.h"

namespace ki {

extern const Runner kTorchEagerRunner, kTorchCompileRunner, kCudaRunner;
constexpr std::array kRunners{&kTorchEagerRunner, &kTorchCompileRunner, &kCudaRunner};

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
