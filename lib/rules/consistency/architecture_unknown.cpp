#include "model/gpus.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkArchitectureUnknown(Context& context, const Environment& environment) {
  const auto cards = context.evidence().gpus->candidates(environment.product, environment.formFactor);
  if (!context.canCheck(environment, !cards.empty()) || environment.architecture != "unknown") return;
  const Gpu* gpu = cards.front();
  context.report(environment, "/spec/hardware/architecture",
                 fmt::format("the architecture is unknown, but that of the {} is {}", environment.product,
                             gpu->architecture),
                 fmt::format("write {}", gpu->architecture));
}

}  // namespace

extern const Rule kArchitectureUnknown = {
    "architecture-unknown",
    Severity::warning,
    "An environment says unknown for the architecture of a known product",
    R"(It has another digest than the same machine described in full, so its runs are ranked apart, and
unsupported-target cannot judge them.)",
    "NVIDIA B200 with the architecture unknown.",
    forEachLinted<Environment, checkArchitectureUnknown>};

}  // namespace ki
