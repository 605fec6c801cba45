#include "rules/consistency/floors.h"

namespace ki {

extern const Rule kImpossibleTime;

namespace {

void checkFasterThanLight(Context& context) {
  constexpr double kMargin = 1.05;
  const auto& floors = context.shared<Floors>();
  const bool impossibleIsReported = context.isSelected(kImpossibleTime);
  for (const Run* run : context.linted<Run>()) {
    const TimeFloor floor = floors.noted(context, *run);
    if (!context.canCheck(*run, run->passed() && *run->primaryNs() > 0 && floor.nanoseconds)) continue;
    if (kMargin * *run->primaryNs() >= *floor.nanoseconds) continue;
    if (impossibleIsReported && !checkPossible(*run, floor)) continue;
    context.report(*run, timeField(*run), describeShortfall(*run, floor), kTooFastHelp);
  }
}

}  // namespace

extern const Rule kFasterThanLight = {
    "faster-than-light",
    Severity::warning,
    "A run is faster than its GPU can be",
    R"(The floor is the greater of (input bytes − cache)/bandwidth and FLOPs/peak, from the table of GPUs,
with the work shared among hardware.count cards. A passed run is reported if 1.05 × its time is under it. A
product that may be several cards gets the best figures among them, and an unknown one the best of the table.
Some operations need not read all their input, and are exempt: one with an int32, int64 or bool tensor beside
another, unless its family is cross-entropy; and one whose family, or whose name in every copy, holds
diagonal, triangular, symmetric, sparse, group-gemm, grouped-gemm, masked, embedding, gather, paged, moe or
backward. With --base, an operation keeps the names that it has there. FLOPs count for gemm alone, as 2·|A|·N
for the smallest N that the first two tensors fit (after any bias vector), at the 16-bit peak unless a dtype
or the name says 8 or 4 bits. A suite's floors are combined by the run's mean or geomean, or else the least
counts. An unknown dimension skips the run.)",
    "A sum over 1 GiB takes 200 µs on an H100, which needs 300 µs to read it.",
    checkFasterThanLight,
    {.verifies = RuleTraits::Verifies::bounds}};

}  // namespace ki
