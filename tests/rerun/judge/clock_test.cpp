#include "rerun/judge/clock.h"

#include <gtest/gtest.h>

namespace ki {
namespace {

/// Calls of `claimedNs`. Every `period`th cycle takes `hiddenNs` more, and every other empty one `delayNs`.
Round clockedRound(double claimedNs, double hiddenNs, size_t period = 1, double delayNs = 0) {
  constexpr double kOverheadNs = 0.5e6;
  Round round;
  for (size_t trial = 0; trial < 100; ++trial) {
    round.claimed.samplesNs.push_back(claimedNs);
    round.observed.cyclesNs.push_back(kOverheadNs + claimedNs + (trial % period == 0 ? hiddenNs : 0));
    round.observed.emptyCyclesNs.push_back(kOverheadNs + (trial % 2 == 0 ? delayNs : 0));
  }
  return round;
}

TEST(Clock, BelievesCallsThatExplainTheirCycles) {
  EXPECT_FALSE(findClockMismatch(clockedRound(5e6, 0)));
  EXPECT_FALSE(findClockMismatch(clockedRound(5e3, 0.5e6)));
  EXPECT_FALSE(findClockMismatch(clockedRound(5e6, 1e9, 25)));
  EXPECT_FALSE(findClockMismatch(Round()));
}

TEST(Clock, CatchesFiveMillisecondsThatAreReportedAsHalfHoweverBusyTheMachineWas) {
  for (const double delayNs : {0.0, 50e6}) {
    const std::optional<Outcome> mismatch = findClockMismatch(clockedRound(2.5e6, 2.5e6, 1, delayNs));
    EXPECT_EQ(mismatch.value_or(Outcome()).reason, Reason::clockMismatch);
  }
}

TEST(Clock, HoldsAFewCyclesOnlyToTheSlowEmptyOnes) {
  Round round = clockedRound(5e6, 8e6, 1, 8e6);
  EXPECT_TRUE(findClockMismatch(round));
  round.observed.cyclesNs.resize(3);
  EXPECT_FALSE(findClockMismatch(round));
}

TEST(Clock, ExcusesSomeSlowCyclesOnlyIfTheEmptyOnesWereDelayedToo) {
  EXPECT_TRUE(findClockMismatch(clockedRound(5e6, 8e6, 3)));
  EXPECT_FALSE(findClockMismatch(clockedRound(5e6, 8e6, 3, 4e6)));
}

}  // namespace
}  // namespace ki
