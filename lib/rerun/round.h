#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rerun/device.h"
#include "rerun/outcome.h"
#include "rerun/workload.h"

namespace ki {

/// What NVML said at one moment. Whatever the device does not report is absent.
struct DeviceReading {
  Figure smClockMHz;
  Figure memoryClockMHz;
  Figure temperatureC;
  Figure powerLimitWatts;
  /// NVML's bit mask of reasons for lowered clocks.
  Figure clockReasons;
  /// With a compute context on the device, the worker included.
  Figure processes;
};

/// The software that a round ran with. What does not apply is empty.
struct Toolchain {
  std::string torch;
  std::string cuda;
  std::string compiler;
};

/// One process's run through the whole protocol. timer/kitimer.h explains the lists.
struct Round {
  std::optional<Device> device;
  std::vector<double> samplesNs;
  std::vector<double> hostNs;
  std::vector<double> gapsNs;
  std::vector<double> emptyGapsNs;
  std::vector<DeviceReading> readings;

  std::vector<TensorSpec> inputs;
  Toolchain toolchain;
  /// How many graphs torch.compile made.
  Figure graphs;
  bool recompiled = false;
};

/// The round in a worker's reply. Anything short of `trials` whole trials is `worker-failed`.
OrOutcome<Round> readRound(Node reply, int trials);

}  // namespace ki
