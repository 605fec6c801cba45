#include "rules/consistency/floors.h"

namespace ki {
namespace {

void checkImpossibleTime(Context& context) {
  const auto& floors = context.shared<Floors>();
  for (const Run* run : context.linted<Run>()) {
    const TimeFloor floor = floors.noted(context, *run);
    if (!context.canCheck(*run, run->passed() && *run->primaryNs() > 0)) continue;
    if (auto possible = checkPossible(*run, floor); !possible)
      context.report(*run, timeField(*run), std::move(possible.error()), kTooFastHelp);
  }
}

}  // namespace

extern const Rule kFasterThanLight;

extern const Rule kImpossibleTime = {
    "impossible-time",
    Severity::error,
    "A run's time is far below what any hardware can do",
    R"(A passed run takes under 100 ns, or, on a WorkloadCase, under a quarter of the floor that
faster-than-light describes. No error in a datasheet is that large. This finding takes the place of that
rule's, and a baseline entry for that rule covers it.)",
    "A GEMM of 8192³ in bf16 takes 1 µs on an H100, which needs 1.1 ms for it.",
    checkImpossibleTime,
    {.verifies = RuleTraits::Verifies::bounds, .leavesRerunnable = true, .replaces = &kFasterThanLight}};

}  // namespace ki
