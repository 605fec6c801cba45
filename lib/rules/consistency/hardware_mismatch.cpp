#include "model/gpus.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkHardwareMismatch(Context& context) {
  constexpr const char* kHelp = "correct it, or the product; nvidia-smi and rocminfo show both";
  for (const Environment* environment : context.linted<Environment>()) {
    const Gpu* gpu = findGpu(*environment);
    if (!context.canCheck(gpu != nullptr)) continue;
    if (environment->vendor != gpu->vendor) {
      context.report(*environment, "/spec/hardware/vendor",
                     fmt::format("the vendor is {}, but that of the {} is {}", environment->vendor,
                                 gpu->product, gpu->vendor),
                     kHelp);
    }
    if (environment->architecture != gpu->architecture && environment->architecture != "unknown") {
      context.report(*environment, "/spec/hardware/architecture",
                     fmt::format("the architecture is {}, but that of the {} is {}",
                                 environment->architecture, gpu->product, gpu->architecture),
                     kHelp);
    }
  }
}

}  // namespace

extern const Rule kHardwareMismatch = {"hardware-mismatch",
                                       Severity::error,
                                       "An environment's vendor or architecture contradicts its product",
                                       "One of them is wrong, so the hardware that was measured is unknown. "
                                       "A product that data/gpus.tsv does not list is skipped.",
                                       "NVIDIA H100 with the architecture sm_80.",
                                       checkHardwareMismatch};

}  // namespace ki
