#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

template <typename Dated>
void checkDatesOf(Context& context) {
  constexpr int64_t kDay = int64_t{24} * 60 * 60 * 1000;
  for (const Dated* dated : context.linted<Dated>()) {
    context.checked(*dated);
    const int64_t ahead = dated->observedAt - context.evidence().now;
    if (ahead <= kDay) continue;
    context.report(
        *dated, "/spec/observedAt",
        fmt::format("observedAt is over {} ahead of this machine's clock", counted(ahead / kDay, "day")),
        "give the time of the measurement; if it is right, set this machine's clock");
  }
}

void checkObservedInFuture(Context& context) {
  checkDatesOf<AnyRun>(context);
  checkDatesOf<VerificationRecord>(context);
}

}  // namespace

extern const Rule kObservedInFuture = {
    "observed-in-future",
    Severity::error,
    "A run or a verification is dated over a day ahead of the clock",
    R"(The date is wrong, and the record would look fresh for too long. The day of grace covers time zones and
clocks that drift.)",
    "observedAt is 2062-03-05T08:38:15Z.",
    checkObservedInFuture};

}  // namespace ki
