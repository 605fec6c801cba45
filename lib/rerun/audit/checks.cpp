#include "rerun/audit/checks.h"

#include <fmt/format.h>
#include <numeric>
#include <random>

namespace ki {
namespace {

TimingPlan timingOfChecks(TimingPlan timing, const CheckPlan& checks, bool scales) {
  timing.trials = checks.trials;
  timing.mostSeconds = {};
  timing.newInputs = timing.newInputs && !scales;
  return timing;
}

}  // namespace

std::string Check::describe() const {
  return fmt::format("{} values in {} buffers", seed == 0 ? "the old" : "new", moves ? "new" : "the same");
}

CheckPlan drawChecks(int trials, int each) {
  std::random_device source;
  // Far from the seeds that timed rounds use, and small enough for every library's generator.
  std::uniform_int_distribution<uint64_t> anySeed(1U << 20U, 1U << 30U);
  const BlockView sampled{.phase = source()};
  std::vector<Check> checks;
  // The controls come first, while a cache would still hold the old values.
  for (const bool isControl : {true, false}) {
    const auto first = std::ssize(checks);
    for (int i = isControl ? 0 : 1; i < 2 * each; ++i) {
      checks.push_back({.seed = isControl ? 0 : anySeed(source), .moves = i % 2 == 1, .view = sampled});
    }
    std::shuffle(checks.begin() + first, checks.end(), source);
  }
  // This one shows that the old values still give the right result late in the round.
  checks.push_back({.view = sampled});

  CheckPlan plan{.trials = std::max(trials, static_cast<int>(checks.size()) + 1)};
  std::vector<int> all(plan.trials - 1);
  std::iota(all.begin(), all.end(), 0);
  std::vector<int> drawn;
  std::sample(all.begin(), all.end(), std::back_inserter(drawn), checks.size(), source);
  for (size_t i = 0; i < checks.size(); ++i) checks[i].trial = drawn[i];
  checks.push_back({.trial = plan.trials - 1, .seed = anySeed(source), .view = {BlockView::kAll}});
  plan.checks = std::move(checks);
  return plan;
}

CheckWatcher::CheckWatcher(const TimingPlan& timing, const CheckPlan& checks, bool scales)
    : TrialDriver(timingOfChecks(timing, checks, scales)), checks_(checks.checks), scales_(scales) {}

kitimer_trial CheckWatcher::run(Session& session, int trial) {
  if (calls.size() == checks_.size() || trial != checks_[calls.size()].trial)
    return TrialDriver::run(session, trial);
  const Check& check = checks_[calls.size()];
  // A control in the same buffers keeps its outputs, or code could tell it from a timed call by the NaN.
  session.draw({.seed = check.seed,
                .buffers = check.moves ? DrawRequest::Buffers::other : DrawRequest::Buffers::same,
                .poisons = check.moves || check.seed != 0,
                .factor = !scales_          ? Figure()
                          : check.seed == 0 ? 1
                                            : 0.98});
  WatchedCall& call = calls.emplace_back();
  call.inputs = capture(session, Side::inputs, session.look().inputs, check.view);
  const kitimer_trial times = session.call({.flush = KITIMER_FLUSH_FIRST, .keeps = true});
  call.outputs = capture(session, Side::outputs, session.look().outputs, check.view);
  lookAgain(session, call, calls.size() == checks_.size() ? 2 : 0.25);
  return times;
}

}  // namespace ki
