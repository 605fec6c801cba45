#include "rerun/judge/clock.h"

#include <gmock/gmock.h>

namespace ki {
namespace {

/// A round of calls of 5 ms, of which the first `forged` are reported as `reportedNs`.
Round roundReporting(double reportedNs, size_t forged, double callNs = 5e6) {
  Round round{{.cyclesNs = std::vector<double>(100, callNs + 4e5), .emptyCyclesNs = {9e6, 3e5, 3e5}},
              {std::vector<double>(100, callNs)}};
  std::fill_n(round.claimed.samplesNs.begin(), forged, reportedNs);
  return round;
}

TEST(ClockMismatch, ShowsHalfOfFiveMilliseconds) {
  EXPECT_FALSE(findClockMismatch(roundReporting(5e6, 100)));
  EXPECT_EQ(findClockMismatch(roundReporting(2.5e6, 100))->reason, Reason::clockMismatch);
}

TEST(ClockMismatch, ShowsAThirdOfLongCallsForged) {
  EXPECT_TRUE(findClockMismatch(roundReporting(1e6, 33, 100e6)));
}

TEST(ClockMismatch, ExcusesABusyMachine) {
  Round round = roundReporting(5e6, 0);
  for (size_t trial = 0; trial < 40; ++trial) round.observed.cyclesNs[trial] += trial < 5 ? 2e9 : 12e6;
  EXPECT_FALSE(findClockMismatch(round));
}

}  // namespace
}  // namespace ki
