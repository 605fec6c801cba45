#pragma once

#include <string>

#include "timer/monitor.h"

namespace ki::timer {

/// What kitimer_survey() reports.
struct Survey {
  DeviceLoad load;
  DeviceSettings settings;
  bool inPidNamespace = false;
};

Survey survey(const std::string& uuid);

}  // namespace ki::timer
