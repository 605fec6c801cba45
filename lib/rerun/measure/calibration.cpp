#include "rerun/measure/calibration.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "model/statistics.h"

namespace ki {
namespace {

constexpr double kMostDrift = 0.03;
/// Events on some cards tell no finer times than this.
constexpr double kEventResolutionNs = 1024;

/// The warm-up lets an idle card's clock rise. The long flush lets the host queue all launches of a trial
/// before the first one starts, so that the core which the process happens to get does not show as a drift.
const TimingPlan kCalibrationTiming{.warmupNs = 50e6, .trials = 31, .flushBytes = 512U << 20U};

Expected<std::shared_ptr<const Calibration>> calibrate(Supervisor& supervisor, bool isOwed) {
  Session session =
      supervisor.open({.launch = {.isOwed = isOwed}, .code = {.kind = "built-in", .symbol = "launch"}});
  auto calibration = std::make_shared<Calibration>();
  for (size_t kernel = 0; kernel < kCalibrationKernels.size(); ++kernel) {
    session.load({.kind = "built-in",
                  .symbol = std::string(kCalibrationKernels[kernel]),
                  .amount = 256 * 0x1p20,
                  .flushBytes = kCalibrationTiming.flushBytes});
    TrialDriver driver(kCalibrationTiming);
    calibration->rounds[kernel] = supervisor.timeCalls(session, driver);
  }
  if (session.failure()) return tl::unexpected(*session.failure());
  return calibration;
}

SampleSummary spreadOf(const CalibrationRecord& record, size_t kernel) {
  std::vector<double> times;
  for (const auto& calibration : {record.first, record.before, record.after}) {
    if (calibration) times.push_back(calibration->timeOf(kernel));
  }
  return summarizeSamples(times);
}

/// How the first kernel that drifted did so.
std::optional<std::string> describeDrift(const CalibrationRecord& record) {
  for (size_t kernel = 0; kernel < kCalibrationKernels.size(); ++kernel) {
    const SampleSummary spread = spreadOf(record, kernel);
    if (spread.maximum - spread.minimum <= std::max(kMostDrift * spread.minimum, kEventResolutionNs))
      continue;
    return fmt::format(
        "the card's speed drifted by {:.1f}%, where {:g}% is allowed: the {}-bound calibration kernel "
        "took from {} to {}",
        (spread.maximum / spread.minimum - 1) * 100, kMostDrift * 100, kCalibrationKernels[kernel],
        formatTime(spread.minimum), formatTime(spread.maximum));
  }
  return {};
}

/// Every rerun is held to the command's first calibration, so one that the next contradicts is dropped.
Expected<std::shared_ptr<const Calibration>> calibrateUntilSettled(Supervisor& supervisor) {
  constexpr int kMostTries = 4;
  std::shared_ptr<const Calibration> previous;
  for (int tries = 1;; ++tries) {
    auto result = calibrate(supervisor, false);
    if (!result || tries == kMostTries || (previous && !describeDrift({previous, *result}))) return result;
    previous = *result;
  }
}

}  // namespace

double Calibration::timeOf(size_t kernel) const {
  return summarizeSamples(rounds.at(kernel).claimed.samplesNs).median;
}

double CalibrationRecord::drift() const {
  double widest = 0;
  for (size_t kernel = 0; kernel < kCalibrationKernels.size(); ++kernel) {
    const SampleSummary spread = spreadOf(*this, kernel);
    widest = std::max(widest, spread.maximum / spread.minimum - 1);
  }
  return widest;
}

std::optional<Outcome> CalibrationRecord::findUnsteadiness() const {
  if (failure) {
    return Outcome::because(Reason::unsteadyDevice,
                            "the calibration ran before the rerun, but not after it: " + failure->message,
                            failure->log);
  }
  const std::optional<std::string> how = after ? describeDrift(*this) : std::nullopt;
  if (!how) return {};
  return Outcome::because(Reason::unsteadyDevice, *how);
}

Expected<CalibrationRecord> Calibrator::open() {
  if (!first_) {
    const auto settled = calibrateUntilSettled(supervisor_);
    if (!settled) return tl::unexpected(settled.error());
    first_ = latest_ = *settled;
  }
  return CalibrationRecord{first_, latest_};
}

void Calibrator::close(CalibrationRecord& record) {
  const auto last = calibrate(supervisor_, true);
  if (last) record.after = latest_ = *last;
  if (!last) record.failure = last.error();
}

}  // namespace ki
