#pragma once

#include "rerun/audit/result.h"
#include "rerun/measure/calibration.h"
#include "rerun/plan/run_plan.h"

namespace ki {

/// What came of running a run's code, so far.
struct Measurements {
  std::optional<Audit> audit;
  std::vector<Round> rounds;
  /// Why the audit or the next round could not be run.
  std::optional<Outcome> failure;
  /// Not set where there is no verdict to vouch for.
  std::optional<Expected<CalibrationRecord>> calibration;

  /// Not set where no process was started.
  std::optional<Isolation> isolation;

  /// The first round that ran, which may be the audit's. Null if there was none.
  const Round* firstRound() const;
  /// Null unless there are rounds, and the card was calibrated before them.
  const CalibrationRecord* calibrationRecord() const {
    return calibration && *calibration && !rounds.empty() ? &**calibration : nullptr;
  }
};

/// Each run has its audit, and the rounds that it took in the pair's turns.
struct PairMeasurements {
  std::vector<Measurements> runs;
  std::optional<Expected<CalibrationRecord>> calibration;
};

struct PairJudgement : Judgement {
  /// For each turn, the time of each run.
  std::vector<std::vector<double>> timesNs;
};

/// A verdict depends on nothing but these arguments. It stays open for as long as another round is needed.
Judgement judge(const RunPlan& plan, const Measurements& measured, const Method& method);
PairJudgement judge(const PairPlan& plan, const PairMeasurements& measured, const Method& method);

/// What --check says of code that has been audited and not timed.
Judgement judgeAudit(const RunPlan& plan, const Measurements& measured);

/// Why a run can give no further round: its plan, its audit, or a round that failed or hid work.
std::optional<Outcome> findObstacle(const RunPlan& plan, const Measurements& measured, const Method& method);
/// Whether a run's times will be held against a claim.
bool getsVerdict(const RunPlan& plan, const Method& method);
/// Whether an outcome says something of the times, and so needs a steady card.
bool restsOnTimes(const Outcome& outcome);
/// Of several rounds, a new record states the one whose value is the median.
const Round& typicalRound(std::span<const Round> rounds, bool isMedian);

}  // namespace ki
