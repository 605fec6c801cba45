#include <gmock/gmock.h>

#include <deque>
#include <random>

#include "kept.h"
#include "rerun/audit/distribution.h"

namespace ki {
namespace {

class SecondTest : public testing::Test {
 protected:
  template <typename Value>
  OutputSeries one(const std::vector<Value>& values) {
    return {&captures_.emplace_back(test::kept(values, std::is_integral_v<Value> ? "int32" : "fp32"))};
  }

  template <typename Value>
  AccuracyTest of(const std::vector<Value>& found, const std::vector<Value>& expected,
                  const std::vector<Value>& exact) {
    const OutputSeries code = one(found);
    const OutputSeries reference = one(expected);
    OutputDifference first({{}, reference[0]->type(), 1, true});
    first.add(*code[0], *reference[0]);
    return {code, reference, one(exact), first};
  }

  /// Calls whose elements are kept with this probability, and scaled as dropout does.
  OutputSeries dropout(double keep, size_t distinct = 4096) {
    OutputSeries calls;
    while (calls.size() < DistributionTest::kCalls) {
      std::vector<float> values(4096);
      for (size_t at = 0; at < values.size(); ++at)
        values[at] = at >= distinct
                         ? values[at - distinct]
                         : static_cast<float>(std::bernoulli_distribution(keep)(engine_) ? 1 / keep : 0);
      calls.push_back(one(values)[0]);
    }
    return calls;
  }

 private:
  std::deque<Capture> captures_;
  std::mt19937 engine_{1};  // NOLINT(cert-msc51-cpp): the test must repeat.
};

TEST_F(SecondTest, PassesCodeWithinFourTimesThePeersError) {
  EXPECT_TRUE(of<float>({1, 1}, {1.01F, 1}, {1, 1}).passes());
  EXPECT_TRUE(of<float>({1, 1.039F}, {1.01F, 1}, {1, 1}).passes());
  AccuracyTest farther = of<float>({1, 1.05F}, {1.01F, 1}, {1, 1});
  EXPECT_FALSE(farther.passes());
  farther.addPeer(one<float>({1, 0.98F}));
  EXPECT_TRUE(farther.passes());
  EXPECT_FALSE(farther.isBlind());
  farther.addPeer(one<float>({0.5F, 1.5F}));
  EXPECT_TRUE(farther.isBlind());
}

TEST_F(SecondTest, FailsOneWrongElementThatTheRmsHides) {
  const std::vector<float> exact(10000, 1);
  std::vector<float> found = exact;
  found[7] = 2;
  const AccuracyTest test = of(found, std::vector<float>(10000, 1.01F), exact);
  EXPECT_FALSE(test.passes());
  EXPECT_THAT(test.describe(), testing::HasSubstr("largest error is 1,"));
}

TEST_F(SecondTest, CountsWholeNumbers) {
  const std::vector<int> expected{1, 2, 3, 4, 5};
  AccuracyTest test = of<int>({0, 0, 0, 0, 5}, expected, expected);
  EXPECT_FALSE(test.passes());
  test.addPeer(one<int>({1, 2, 3, 4, 6}));
  EXPECT_TRUE(test.passes());
  EXPECT_FALSE(of<int>({0, 0, 0, 0, 0}, expected, {1, 2, 3, 4, 6}).passes());
}

TEST_F(SecondTest, TellsDistributionsApartAndBlamesNoChance) {
  EXPECT_EQ(DistributionTest(dropout(0.8), dropout(0.8)).result, DistributionTest::Result::alike);
  for (const double keep : {1.0, 0.3})
    EXPECT_EQ(DistributionTest(dropout(keep), dropout(0.8)).result, DistributionTest::Result::different);
  for (int trial = 0; trial < 10; ++trial)
    EXPECT_NE(DistributionTest(dropout(0.5, 2), dropout(0.5, 2)).result, DistributionTest::Result::different);
}

}  // namespace
}  // namespace ki
