#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rerun/measure/device.h"
#include "rerun/measure/watched_call.h"
#include "rerun/measure/workload.h"
#include "rerun/verdict/outcome.h"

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

  uint64_t reasonBits() const;
};

/// What NVML said of the card before a worker touched it.
struct DeviceSurvey {
  Figure utilizationPercent;
  Figure usedBytes;
  Figure defaultPowerLimitWatts;
  Figure highestSmClockMHz;
  std::optional<bool> ecc;
  bool drivesDisplay = false;
  bool inPidNamespace = false;
};

DeviceSurvey readSurvey(Node survey);

/// PyTorch's flags by name, before the module was loaded and after its last call.
struct PrecisionFlags {
  std::map<std::string, std::string> before;
  std::map<std::string, std::string> after;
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
  std::vector<double> fillsNs;
  bool linesMayPersist = false;
  DeviceSurvey before;
  std::vector<DeviceReading> readings;
  /// Why its times count for nothing, if so.
  Reason refusal = Reason::none;

  std::vector<TensorSpec> inputs;
  Toolchain toolchain;
  PrecisionFlags precision;
  /// How many graphs torch.compile made.
  Figure graphs;
  bool recompiled = false;
  /// The protocol asks for new inputs, and the module gives the same under any seed.
  bool inputsRepeat = false;
  /// Only an audit's round has any.
  std::vector<WatchedCall> watchedCalls;
};

/// The round in a worker's reply. Anything short of `trials` whole trials is `worker-failed`.
OrOutcome<Round> readRound(Node reply, int trials);

}  // namespace ki
