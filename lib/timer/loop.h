#pragma once

#include <optional>
#include <vector>

#include "timer/identity.h"
#include "timer/kitimer.h"
#include "timer/monitor.h"

namespace ki::timer {

/// What kitimer_measure() reports. It holds no statistics: those are the caller's.
struct Measurement {
  std::optional<DeviceIdentity> device;
  std::vector<double> samplesNs;
  std::vector<double> hostNs;
  std::vector<double> gapsNs;
  std::vector<double> emptyGapsNs;
  std::vector<double> fillsNs;
  bool linesMayPersist = false;
  std::vector<DeviceState> states;
};

/// Warms up, then runs the trials. Throws at the first call that fails.
Measurement measure(const kitimer_request& request, const kitimer_options& options);

}  // namespace ki::timer
