#include "sources/nvbench/methods.h"

namespace ki::nvbench {
namespace {

constexpr TimingMethod coldMethod(std::string_view family, std::string_view notes) {
  return {
      "nvbench",
      "https://github.com/NVIDIA/nvbench",
      family,
      notes,
      "nvbench chooses the number of samples as it goes. Since April 2025 it drops, without a record, those "
      "taken at under 75% of the default clock.",
      true};
}

constexpr TimingMethod kBlocked = coldMethod(
    "nvbench_cold",
    "nvbench's cold measurement. Each sample is one launch, after the L2 cache was overwritten. A blocking "
    "kernel leaves the cost of the launch out.");
constexpr TimingMethod kUnblocked = coldMethod(
    "nvbench_cold_unblocked",
    "nvbench's cold measurement. Each sample is one launch, after the L2 cache was overwritten. The cost of "
    "the launch is included.");
constexpr TimingMethod kBlockedOnce = coldMethod(
    "nvbench_once", "nvbench's --run-once: one launch with no warm-up, after the L2 cache was overwritten.");
constexpr TimingMethod kUnblockedOnce = coldMethod(
    "nvbench_once_unblocked",
    "nvbench's --profile: one launch with no warm-up, after the L2 cache was overwritten. The cost of the "
    "launch is included.");

}  // namespace

Methods::Methods(Node argv) {
  for (const Node argument : argv.items()) {
    const std::string_view flag = argument.text();
    if (flag == "--benchmark" || flag == "-b") options_.push_back(options_.front());
    if (flag == "--profile" || flag == "--disable-blocking-kernel") options_.back().isUnblocked = true;
    if (flag == "--profile" || flag == "--run-once") options_.back().runsOnce = true;
  }
}

const TimingMethod& Methods::of(size_t index) const {
  const auto [isUnblocked, runsOnce] = options_[index + 1 < options_.size() ? index + 1 : 0];
  if (runsOnce) return isUnblocked ? kUnblockedOnce : kBlockedOnce;
  return isUnblocked ? kUnblocked : kBlocked;
}

}  // namespace ki::nvbench
