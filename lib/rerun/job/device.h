#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/figure.h"
#include "document/node.h"

namespace ki {

/// A GPU, as its driver describes it.
struct Device {
  std::string name;
  /// It tells one machine from all others, so no output may hold it.
  std::string uuid;
  /// Such as "sm_90".
  std::string architecture;
  double memoryBytes = 0;
  double peakBytesPerSecond = 0;
  bool mig = false;
  std::string driver;
  /// As nvidia-smi numbers it.
  Figure index;
};

/// The format has no field for the clock that a card was locked at, so a recording gives it as a measurement.
constexpr std::string_view kClockMetric = "sm_clock";
constexpr std::string_view kClockUnit = "mhz";

/// How a record says that its card was set.
struct CardConditions {
  Figure powerLimitWatts;
  /// The protocol's. Where the environment states another, that one counts.
  Figure askedLimitWatts;
  bool clocksLocked = false;
  Figure smClockMHz;
  std::optional<bool> ecc;
};

/// From the `spec` of each. The environment and the run may be absent.
CardConditions readCardConditions(Node protocol, Node environment, Node run);

/// A GPU, as a record names it.
struct RecordedHardware {
  std::string product;
  std::string formFactor;
  std::string architecture;
  Figure memoryBytes;
  Figure count;
  /// It ran on a board that takes whichever variant of the product its provider has free.
  bool isAnyVariant = false;

  /// "NVIDIA H100 (PCIe)".
  std::string describe() const;
};

/// Splits a device's name by a table of exact names. Any other name is all product.
RecordedHardware hardwareNamed(std::string_view deviceName);

/// It ends a refusal for another card.
constexpr std::string_view kAnyGpuOffer = "; --any-gpu audits and measures it on any card, without a verdict";

/// Why a record's hardware can match no device at all, if so.
std::optional<std::string> hardwareObstacle(const RecordedHardware& recorded);

/// Why a record that matches a card may yet be of another variant, if so.
std::optional<std::string> hardwareExcuse(const RecordedHardware& recorded);

/// Why `device` is not a record's hardware, if it is not.
std::optional<std::string> hardwareDifference(const RecordedHardware& recorded, const Device& device);

}  // namespace ki
