#pragma once

#include "analysis/time_floor.h"
#include "rules/context.h"

namespace ki {

/// The floors that the rules share.
struct Floors : TimeFloors {
  explicit Floors(Context& context)
      : TimeFloors(context.catalog(), context.evidence().base(), *context.evidence().gpus) {}

  /// A run's floor. What keeps it from being a sound one is noted among the rule's outcomes.
  TimeFloor noted(Context& context, const Run& run) const;
};

/// The fault of a passed run whose time cannot be true.
tl::expected<void, std::string> checkPossible(const Run& run, const TimeFloor& floor);
/// "… is 3× faster than the GPU allows: …".
std::string describeShortfall(const Run& run, const TimeFloor& floor);
/// The pointer to the primary value, from the run's manifest.
std::string_view timeField(const Run& run);

constexpr const char* kTooFastHelp =
    "check the unit, that the timer waits for all streams, and that the code neither caches its result nor "
    "skips input";

}  // namespace ki
