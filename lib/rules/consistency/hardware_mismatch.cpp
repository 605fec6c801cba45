#include "model/gpus.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkHardwareMismatch(Context& context, const Environment& environment) {
  constexpr const char* kHelp = "correct it, or the product; nvidia-smi and rocminfo show both";
  const auto cards = context.evidence().gpus->candidates(environment.product, environment.formFactor);
  if (!context.canCheck(environment, !cards.empty())) return;
  const Gpu* gpu = cards.front();
  if (environment.vendor != gpu->vendor) {
    context.report(environment, "/spec/hardware/vendor",
                   fmt::format("the vendor is {}, but that of the {} is {}", environment.vendor,
                               environment.product, gpu->vendor),
                   kHelp);
  }
  if (!namesChip(environment.architecture, gpu->architecture) && environment.architecture != "unknown") {
    context.report(environment, "/spec/hardware/architecture",
                   fmt::format("the architecture is {}, but that of the {} is {}", environment.architecture,
                               environment.product, gpu->architecture),
                   kHelp);
  }
}

}  // namespace

extern const Rule kHardwareMismatch = {
    "hardware-mismatch",
    Severity::error,
    "An environment's vendor or architecture contradicts its product",
    R"(One of them is wrong, so the hardware that was measured is unknown. sm_90a and hopper both count as
sm_90. A product that the table of GPUs lacks is skipped.)",
    "NVIDIA H100 with the architecture sm_80.",
    forEachLinted<Environment, checkHardwareMismatch>};

}  // namespace ki
