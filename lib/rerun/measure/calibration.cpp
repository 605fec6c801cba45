#include "rerun/measure/calibration.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "model/statistics.h"
#include "rerun/measure/installation.h"

namespace ki {
namespace {

constexpr double kMostDrift = 0.03;
/// Events on some cards tell no finer times than this.
constexpr double kEventResolutionNs = 1024;

/// The warm-up lets an idle card's clock rise. The long flush lets the host queue all launches of a trial
/// before the first one starts, so that the core which the process happens to get does not show as a drift.
const TimingPlan kCalibrationTiming{.warmupNs = 50e6, .trials = 31, .flushBytes = 512U << 20U};

OrOutcome<std::shared_ptr<const Calibration>> calibrate(Workers& workers, bool isOwed) {
  Tree tree;
  const OrOutcome<Node> reply = workers.ask({.task = "calibrate",
                                             .code = installedPart("builtin.fatbin"),
                                             .job = {.timing = kCalibrationTiming},
                                             .isOwed = isOwed},
                                            tree);
  if (const auto* failure = std::get_if<Outcome>(&reply)) return *failure;
  auto calibration = std::make_shared<Calibration>();
  for (size_t kernel = 0; kernel < kCalibrationKernels.size(); ++kernel) {
    OrOutcome<Round> round =
        readRound(std::get<Node>(reply)["kernels"].item(kernel), kCalibrationTiming.trials);
    if (const auto* failure = std::get_if<Outcome>(&round)) return *failure;
    calibration->rounds[kernel] = std::get<Round>(std::move(round));
  }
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
OrOutcome<std::shared_ptr<const Calibration>> calibrateUntilSettled(Workers& workers) {
  constexpr int kMostTries = 4;
  std::shared_ptr<const Calibration> previous;
  for (int tries = 1;; ++tries) {
    auto result = calibrate(workers, false);
    if (std::holds_alternative<Outcome>(result) || tries == kMostTries) return result;
    if (previous && !describeDrift({previous, std::get<0>(result)})) return result;
    previous = std::get<0>(result);
  }
}

}  // namespace

double Calibration::timeOf(size_t kernel) const {
  return summarizeSamples(rounds.at(kernel).samplesNs).median;
}

double CalibrationRecord::drift() const {
  double widest = 0;
  for (size_t kernel = 0; kernel < kCalibrationKernels.size(); ++kernel) {
    const SampleSummary spread = spreadOf(*this, kernel);
    widest = std::max(widest, spread.maximum / spread.minimum - 1);
  }
  return widest;
}

OrOutcome<CalibrationRecord> Calibrator::open() {
  if (!first_) {
    const auto settled = calibrateUntilSettled(workers_);
    if (const auto* failure = std::get_if<Outcome>(&settled)) return *failure;
    first_ = latest_ = std::get<0>(settled);
  }
  return CalibrationRecord{first_, latest_};
}

std::optional<Outcome> Calibrator::close(CalibrationRecord& record) {
  const auto last = calibrate(workers_, true);
  if (const auto* failure = std::get_if<Outcome>(&last)) {
    return Outcome::because(Reason::unsteadyDevice,
                            "the calibration ran before the rerun, but not after it: " + failure->message,
                            failure->log);
  }
  record.after = latest_ = std::get<0>(last);
  const std::optional<std::string> drift = describeDrift(record);
  if (!drift) return {};
  return Outcome::because(Reason::unsteadyDevice, *drift);
}

}  // namespace ki
