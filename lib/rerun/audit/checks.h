#pragma once

#include <string>
#include <vector>
#include "rerun/audit/capture.h"
#include "rerun/measure/supervisor.h"

namespace ki {

/// A call that is watched in the audit of code that has nothing to be compared with.
struct Check {
  /// From 0, among the trials that are reported.
  int trial = 0;
  /// Of its input values. A control has 0, which stands for the values of the timed rounds.
  uint64_t seed = 0;
  /// Its inputs are in new buffers.
  bool moves = false;
  BlockView view;

  /// "new values in the same buffers".
  std::string describe() const;
};

struct CheckPlan {
  int trials = 0;
  /// In the order of their trials. The last is the round's last call, and is looked at whole.
  std::vector<Check> checks;
};

/// Draws at least `each` calls of each kind: new values or old, in the same buffers or in new ones. A round
/// that is too short for them is lengthened.
CheckPlan drawChecks(int trials, int each);

/// Gives the calls of a plan their inputs, and looks at what the code does.
class CheckWatcher : public TrialDriver {
 public:
  /// With `scales`, new values are the old ones times a factor, which spares a slow get_inputs().
  CheckWatcher(const TimingPlan& timing, const CheckPlan& checks, bool scales);
  kitimer_trial run(Session& session, int trial) override;

  std::vector<WatchedCall> calls;

 private:
  const std::vector<Check>& checks_;
  bool scales_;
};

}  // namespace ki
