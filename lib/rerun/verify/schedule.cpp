#include "rerun/verify/schedule.h"

#include <deque>
#include <map>
#include "rerun/verify/pair.h"

namespace ki {
namespace {

class Schedule {
 public:
  Schedule(Verifications& all, Workers& workers, const RerunSettings& settings)
      : workers_(workers), settings_(settings), calibrator_(workers) {
    for (Verification& one : all.runs) {
      if (one.run) reported_.emplace(*one.run, &one);
    }
  }

  void measure(PairVerification& pair) {
    if (pair.outcome.verdict != Verdict::ready) return;
    std::deque<Rerun> helpers;
    std::vector<Rerun*> reruns;
    for (Verification& planned : pair.runs) {
      const auto found = reported_.find(*planned.run);
      reruns.push_back(found != reported_.end()
                           ? &begun(*found->second)
                           : &helpers.emplace_back(planned, workers_, calibrator_, settings_));
    }
    rerunPair(pair, reruns, workers_, calibrator_, settings_);
  }

  /// No Comparison that names the run may be left.
  void finish(Verification& run) {
    if (run.isReady()) begun(run).finish();
    begun_.erase(&run);
  }

 private:
  Rerun& begun(Verification& run) {
    return begun_.try_emplace(&run, run, workers_, calibrator_, settings_).first->second;
  }

  Workers& workers_;
  const RerunSettings& settings_;
  Calibrator calibrator_;
  std::map<Digest, Verification*> reported_;
  std::map<Verification*, Rerun> begun_;
};

}  // namespace

void rerunAll(Verifications& all, Workers& workers, const RerunSettings& settings,
              const RerunListener& listener) {
  Schedule schedule(all, workers, settings);
  for (Verification& run : all.runs) {
    for (PairVerification& pair : all.pairs) {
      if (std::ranges::count(pair.runs, run.run, &Verification::run) > 0) schedule.measure(pair);
    }
    schedule.finish(run);
    listener.onRun(run);
  }
  for (PairVerification& pair : all.pairs) {
    schedule.measure(pair);
    listener.onPair(pair);
  }
}

}  // namespace ki
