#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "rerun/measure/supervisor.h"

namespace ki {

inline constexpr std::array<std::string_view, 3> kCalibrationKernels{"launch", "bandwidth", "compute"};

/// A round of each of those kernels, in that order.
struct Calibration {
  std::array<Round, kCalibrationKernels.size()> rounds;

  double timeOf(size_t kernel) const;
};

/// The calibrations that a rerun is held to: the command's first, and the two around the rerun.
struct CalibrationRecord {
  std::shared_ptr<const Calibration> first;
  std::shared_ptr<const Calibration> before;
  /// Null if it failed, or the rerun ended with nothing to vouch for.
  std::shared_ptr<const Calibration> after;

  /// Why the calibration after the rerun failed, if it did.
  std::optional<Outcome> failure;

  /// The widest spread of one kernel's times, as a fraction of its least.
  double drift() const;
  /// `unsteady-device` if a kernel drifted or no longer runs.
  std::optional<Outcome> findUnsteadiness() const;
};

/// Times fixed kernels before a command's first rerun and after each, to see that the card keeps its speed.
class Calibrator {
 public:
  explicit Calibrator(Supervisor& supervisor) : supervisor_(supervisor) {}

  /// Before a rerun. A card that cannot be calibrated loses this check, and the outcome says why. The
  /// next rerun tries again.
  Expected<CalibrationRecord> open();

  /// After it, even once the command is told to stop, since the verdict is owed.
  void close(CalibrationRecord& record);

 private:
  Supervisor& supervisor_;
  std::shared_ptr<const Calibration> first_;
  std::shared_ptr<const Calibration> latest_;
};

}  // namespace ki
