#include <gmock/gmock.h>

#include <cmath>

#include "rerun/audit/difference.h"

namespace ki {
namespace {

using testing::HasSubstr;

template <typename Value>
std::string faultOf(const std::vector<Value>& found, const std::vector<Value>& expected,
                    const Tolerance& tolerance = {}, const std::string& dtype = "fp32") {
  const auto bytesOf = [](const std::vector<Value>& values) {
    return std::string_view(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
  };
  OutputDifference difference({.dtype = dtype, .shape = {std::ssize(found)}}, tolerance);
  difference.add(0, bytesOf(found), bytesOf(expected));
  return difference.fault().value_or("");
}

TEST(OutputDifference, ScalesTheToleranceByTheReference) {
  EXPECT_EQ(faultOf<float>({1000.09F, 0.00009F}, {1000, 0}), "");
  EXPECT_THAT(faultOf<float>({1000.09F, 0.0002F}, {1000, 0}), HasSubstr("[1]: found 0.0002, expected 0"));
  EXPECT_EQ(faultOf<float>({60}, {100}, {.absolute = 0, .relative = 0.4}), "");
  EXPECT_NE(faultOf<float>({100}, {70}, {.absolute = 0, .relative = 0.4}), "");
}

TEST(OutputDifference, AllowsSixteenBitTypesMore) {
  // 0x3c00 is 1, and a step is 1/1024.
  EXPECT_EQ(faultOf<uint16_t>({0x3c14}, {0x3c00}, {}, "fp16"), "");
  EXPECT_NE(faultOf<uint16_t>({0x3c15}, {0x3c00}, {}, "fp16"), "");
}

TEST(OutputDifference, WantsIntegersEqualEvenWhereADoubleCannotTellThemApart) {
  constexpr int64_t kLarge = int64_t{1} << 60U;
  EXPECT_EQ(faultOf<int64_t>({kLarge}, {kLarge}, {}, "int64"), "");
  EXPECT_NE(faultOf<int64_t>({kLarge + 1}, {kLarge}, {}, "int64"), "");
}

TEST(OutputDifference, LetsAShareMissButHoldsTheNorm) {
  EXPECT_EQ(faultOf<float>({1, 1, 1, 1.5F}, {1, 1, 1, 1}, {.ratio = 0.75}), "");
  EXPECT_THAT(faultOf<float>({1, 1, 1, 9}, {1, 1, 1, 1}, {.ratio = 0.75}), HasSubstr("in norm"));
  EXPECT_THAT(faultOf<float>({0, 0}, {1e-6F, 1e-6F}), HasSubstr("in norm"));
  EXPECT_EQ(faultOf<float>({0, 0}, {0, 0}), "");
}

TEST(OutputDifference, FollowsThePoliciesForNanAndInfinity) {
  EXPECT_EQ(faultOf<float>({NAN, INFINITY}, {NAN, INFINITY}), "");
  EXPECT_NE(faultOf<float>({-INFINITY}, {INFINITY}), "");
  EXPECT_THAT(faultOf<float>({1, NAN}, {1, 0}, {.ratio = 0.5}), HasSubstr("found nan"));
  EXPECT_NE(faultOf<float>({NAN}, {NAN}, {.nanPolicy = "reject"}), "");
  EXPECT_EQ(faultOf<float>({9, NAN}, {9, 1}, {.nanPolicy = "ignore"}), "");
  EXPECT_THAT(faultOf<float>({NAN, NAN}, {9, 1}, {.nanPolicy = "ignore"}), HasSubstr("in norm"));
}

}  // namespace
}  // namespace ki
