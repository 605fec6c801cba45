#include "rerun/audit/difference.h"

#include <gmock/gmock.h>

#include <cmath>

#include "kept.h"

namespace ki {
namespace {

using testing::HasSubstr;

template <typename Value>
std::string faultOf(const std::vector<Value>& found, const std::vector<Value>& expected,
                    const Tolerance& tolerance = {}, const std::string& dtype = "fp32") {
  const Capture reference = test::kept(expected, dtype);
  ValueSummary summary;
  summary.add(reference);
  OutputDifference difference({tolerance, reference.type(), summary.scale(), true});
  difference.add(test::kept(found, dtype), reference);
  return difference.fault().value_or("");
}

TEST(Limits, FollowTheScaleOfTheOutput) {
  const auto absolute = [](const Tolerance& stated, double scale, bool isUsual) {
    return Limits(stated, *findElementType("fp32"), scale, isUsual).absolute;
  };
  EXPECT_DOUBLE_EQ(absolute({}, 1e-5, true), 1e-6);
  EXPECT_DOUBLE_EQ(absolute({}, 0.5, true), 1e-4);
  EXPECT_DOUBLE_EQ(absolute({}, 100, true), 1e-2);
  EXPECT_DOUBLE_EQ(absolute({}, 100, false), 4e-2);
  EXPECT_DOUBLE_EQ(absolute({1e-3, 1e-2}, 100, true), 1e-3);
  EXPECT_DOUBLE_EQ(absolute({1e-3, 1e-2}, 100, false), 4);
}

TEST(Limits, ThatLetAnOutputBeHalfWrongAreTooLoose) {
  EXPECT_TRUE(isTooLoose({1e-2, 1e-2}, 1e-3));
  EXPECT_FALSE(isTooLoose({1e-2, 1e-2}, 1));
  EXPECT_TRUE(isTooLoose({0, 0.5}, 1));
  EXPECT_TRUE(isTooLoose({.ratio = 0.5}, 1));
  EXPECT_FALSE(isTooLoose({}, 1e-9));
}

TEST(OutputDifference, NamesTheWorstElement) {
  EXPECT_EQ(faultOf<float>({1000.1F, 0.07F}, {1000, 0}), "");
  EXPECT_THAT(faultOf<float>({1000.2F, 0.25F}, {1000, 0}), HasSubstr("[1]: found 0.25, expected 0"));
  EXPECT_NE(faultOf<float>({0, 0}, {1e-6F, 1e-6F}), "");
  EXPECT_EQ(faultOf<float>({0, 0}, {0, 0}), "");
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
  EXPECT_NE(faultOf<int64_t>({1001}, {1000}, {1e-2, 1e-2}, "int64"), "");
  EXPECT_EQ(faultOf<int64_t>({1001}, {1000}, {1, 0}, "int64"), "");
}

TEST(OutputDifference, LetsAShareMiss) {
  EXPECT_EQ(faultOf<float>({1, 1, 1, 9}, {1, 1, 1, 1}, {.ratio = 0.75}), "");
  EXPECT_NE(faultOf<float>({1, 1, 9, 9}, {1, 1, 1, 1}, {.ratio = 0.75}), "");
}

TEST(OutputDifference, FollowsThePoliciesForNanAndInfinity) {
  EXPECT_EQ(faultOf<float>({NAN, INFINITY}, {NAN, INFINITY}), "");
  EXPECT_NE(faultOf<float>({-INFINITY}, {INFINITY}), "");
  EXPECT_THAT(faultOf<float>({1, NAN}, {1, 0}, {.ratio = 0.5}), HasSubstr("found nan"));
  EXPECT_NE(faultOf<float>({NAN}, {NAN}, {.nanPolicy = "reject"}), "");
  EXPECT_EQ(faultOf<float>({9, NAN}, {9, 1}, {.nanPolicy = "ignore"}), "");
  EXPECT_THAT(faultOf<float>({NAN, NAN}, {9, 1}, {.nanPolicy = "ignore"}), HasSubstr("not finite"));
}

}  // namespace
}  // namespace ki
