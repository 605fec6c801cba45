#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkObservedInFuture(Context& context) {
  constexpr int64_t kDay = int64_t{24} * 60 * 60 * 1000;
  for (const AnyRun* run : context.linted<AnyRun>()) {
    context.checked();
    const int64_t ahead = run->observedAt - context.evidence().now;
    if (ahead <= kDay) continue;
    context.report(
        *run, "/spec/observedAt",
        fmt::format("observedAt is over {} ahead of this machine's clock", counted(ahead / kDay, "day")),
        "give the time of the measurement; if it is right, set this machine's clock");
  }
}

}  // namespace

extern const Rule kObservedInFuture = {"observed-in-future",
                                       Severity::error,
                                       "A run is dated over a day ahead of the clock",
                                       "The date is wrong, and the run would look fresh for too long. The "
                                       "day of grace covers time zones and clocks that drift.",
                                       "observedAt is 2062-03-05T08:38:15Z.",
                                       checkObservedInFuture};

}  // namespace ki
