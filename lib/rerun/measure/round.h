#pragma once

#include <map>
#include <vector>

#include "rerun/job/device.h"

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

  uint64_t reasonBits() const { return static_cast<uint64_t>(clockReasons.orElse(0)); }
};

/// What NVML said of the card before a worker touched it.
struct CardAtRest {
  Figure utilizationPercent;
  Figure usedBytes;
  Figure defaultPowerLimitWatts;
  Figure highestSmClockMHz;
  std::optional<bool> ecc;
  bool drivesDisplay = false;
  /// The system keeps pages of such a card's memory after their process has ended.
  bool isNumaNode = false;
  bool inPidNamespace = false;

  /// What shows that another process was on the card, if anything does.
  std::optional<std::string> describeOtherLoad() const;
};

/// The software that a round ran with. What does not apply is empty.
struct Toolchain {
  std::string torch;
  std::string cuda;
  std::string compiler;
};

/// What Python code has loaded.
struct Imports {
  /// Its own files, by their paths from its folder. They are listed only for code that runs in place.
  std::vector<std::string> files;
  /// The versions of the installed packages, without PyTorch, by their names as a manifest spells them.
  std::map<std::string, std::string> libraries;
  /// The modules that are in no bundle and no package.
  std::vector<std::string> strays;
};

/// PyTorch's flags by name.
using PrecisionFlags = std::map<std::string, std::string>;

/// One process's run through the whole protocol.
struct Round {
  /// What the supervisor saw for itself.
  struct Observed {
    std::optional<Device> device;
    CardAtRest before;
    std::vector<DeviceReading> readings;
    /// The protocol asks for new inputs, and the module gives the same under any seed.
    bool inputsRepeat = false;
    /// Each trial's whole cycle of requests, and the same cycle around an empty call before the code was
    /// loaded.
    std::vector<double> cyclesNs;
    std::vector<double> emptyCyclesNs;
  };
  /// What the worker said. timer/kitimer.h explains a trial's three times.
  struct Claimed {
    std::vector<double> samplesNs;
    std::vector<double> hostNs;
    std::vector<double> gapsNs;
    /// The gaps of a call that does nothing, and the times of the flush alone.
    std::vector<double> emptyGapsNs;
    std::vector<double> fillsNs;
    bool linesMayPersist = false;
    Toolchain toolchain;
    Imports imports;
    /// Before the code was loaded, and after its last call.
    PrecisionFlags precisionBefore;
    PrecisionFlags precisionAfter;
    /// How many graphs torch.compile made.
    Figure graphs;
    bool recompiled = false;
  };

  Observed observed;
  Claimed claimed;

  /// The bits of every reading's reasons for lowered clocks.
  uint64_t reasonBits() const {
    uint64_t bits = 0;
    for (const DeviceReading& reading : observed.readings) bits |= reading.reasonBits();
    return bits;
  }
};

}  // namespace ki
