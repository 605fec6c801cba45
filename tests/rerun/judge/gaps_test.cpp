#include <gmock/gmock.h>

#include "rerun/judge/gaps.h"

namespace ki {
namespace {

Round::Claimed roundWithLongGaps(size_t count, double gapNs, double sampleNs = 1e5) {
  Round::Claimed round{.samplesNs = std::vector(100, sampleNs),
                       .gapsNs = std::vector(100, 6e3),
                       .emptyGapsNs = {5e3, 5e3, 9e6}};
  std::fill_n(round.gapsNs.begin(), count, gapNs);
  return round;
}

TEST(EscapedWork, IsToldFromTheSchedulersPauses) {
  EXPECT_FALSE(findEscapedWork(roundWithLongGaps(24, 5e6)));
  EXPECT_TRUE(findEscapedWork(roundWithLongGaps(25, 5e6)));
  EXPECT_FALSE(findEscapedWork(roundWithLongGaps(100, 24e3)));
  EXPECT_TRUE(findEscapedWork(roundWithLongGaps(100, 26e3)));
  EXPECT_FALSE(findEscapedWork(roundWithLongGaps(100, 90e3, 1e7)));
}

}  // namespace
}  // namespace ki
