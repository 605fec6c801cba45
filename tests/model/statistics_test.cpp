#include <gmock/gmock.h>

#include "model/precision.h"

namespace ki::test {
namespace {

TEST(Precision, SlackIsHalfTheLastDigitShown) {
  EXPECT_EQ(roundingSlack(1600000), 5000);
  EXPECT_EQ(roundingSlack(134700), 50);
  EXPECT_EQ(roundingSlack(134736), 0.5);
  EXPECT_EQ(roundingSlack(819.15), 0.5);
  EXPECT_EQ(roundingSlack(8.2 * 1e6), 5000);
  EXPECT_EQ(roundingSlack(0), 0.5);
}

TEST(StudentT, AgreesWithThePrintedTables) {
  EXPECT_NEAR(studentT(1, 0.025), 12.706205, 1e-6);
  EXPECT_NEAR(studentT(8, 0.025), 2.306004, 1e-6);
  EXPECT_NEAR(studentT(9e15, 0.025), 1.959964, 1e-6);
}

}  // namespace
}  // namespace ki::test
