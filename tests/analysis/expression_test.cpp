#include <gmock/gmock.h>

#include "analysis/expression.h"

namespace ki::test {
namespace {

Expression::Result evaluated(std::string_view text) {
  return Expression(text).compute(
      [](std::string_view axis) { return axis == "n" ? std::optional<int64_t>(7) : std::nullopt; });
}

TEST(Expression, FollowsPythonsPrecedenceAndRounding) {
  EXPECT_EQ(evaluated("(n + 1) // 2 * 3 - 10 - 1").value(), 1);
  EXPECT_EQ(evaluated("-n // 2").value(), -4);
  EXPECT_EQ(evaluated("-n % 3").value(), 2);
  EXPECT_EQ(evaluated("n % -3").value(), -2);
  EXPECT_EQ(evaluated("n + other").value(), std::nullopt);
}

TEST(Expression, ReportsOverflowAndDivisionByZero) {
  EXPECT_STREQ(evaluated("n // (n - 7)").error(), "divides by zero");
  EXPECT_STREQ(evaluated("other % 0").error(), "divides by zero");
  EXPECT_STREQ(evaluated("n * 9223372036854775807").error(), "overflows 64 bits");
  EXPECT_STREQ(evaluated("(-9223372036854775807 - 1) // -1").error(), "overflows 64 bits");
}

TEST(Expression, SaysWhereItStopsParsing) {
  EXPECT_EQ(Expression("n / 2").parsed().error(), "expected // for division at \"/ 2\"");
  for (const char* text : {" ", "n +", "(n", "n)", "n ** 2", "2n", "_n", "99999999999999999999"})
    EXPECT_FALSE(Expression(text).parsed()) << text;
}

}  // namespace
}  // namespace ki::test
