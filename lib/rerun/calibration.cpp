#include "rerun/calibration.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "rerun/installation.h"
#include "rerun/statistics.h"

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
  if (!first_) first_ = calibrate(workers_, false);
  if (const auto* failure = std::get_if<Outcome>(&*first_)) return *failure;
  const auto& first = std::get<0>(*first_);
  return CalibrationRecord{first, latest_ ? latest_ : first};
}

std::optional<Outcome> Calibrator::close(CalibrationRecord& record) {
  const auto last = calibrate(workers_, true);
  if (const auto* failure = std::get_if<Outcome>(&last)) {
    return Outcome::because(Reason::unsteadyDevice,
                            "the calibration ran before the rerun, but not after it: " + failure->message,
                            failure->log);
  }
  record.after = latest_ = std::get<0>(last);
  for (size_t kernel = 0; kernel < kCalibrationKernels.size(); ++kernel) {
    const SampleSummary spread = spreadOf(record, kernel);
    if (spread.maximum - spread.minimum <= std::max(kMostDrift * spread.minimum, kEventResolutionNs))
      continue;
    return Outcome::because(
        Reason::unsteadyDevice,
        fmt::format(
            "the card's speed drifted by {:.1f}%, where {:g}% is allowed: the {}-bound calibration kernel "
            "took from {} to {}",
            (spread.maximum / spread.minimum - 1) * 100, kMostDrift * 100, kCalibrationKernels[kernel],
            formatTime(spread.minimum), formatTime(spread.maximum)));
  }
  return {};
}

}  // namespace ki
