#include <gmock/gmock.h>

#include <set>

#include "rerun/audit/caching.h"

namespace ki {
namespace {

TEST(Checks, HaveEveryKindAndEndWithNewValuesInTheLastCall) {
  for (const int trials : {1, 2, 9, 100}) {
    const CheckPlan plan = drawChecks(trials, 2);
    std::multiset<std::string> kinds;
    std::set<int> chosen;
    for (const Check& check : plan.checks) {
      kinds.insert(check.describe());
      chosen.insert(check.trial);
    }
    for (const std::string& kind : kinds) EXPECT_GE(kinds.count(kind), 2U) << kind;
    EXPECT_EQ(std::set(kinds.begin(), kinds.end()).size(), 4U);
    EXPECT_EQ(chosen.size(), plan.checks.size());
    EXPECT_TRUE(std::ranges::is_sorted(plan.checks, {}, &Check::trial));
    EXPECT_GE(plan.trials, trials);
    EXPECT_EQ(plan.checks.back().trial, plan.trials - 1);
    EXPECT_NE(plan.checks.back().seed, 0U);
    EXPECT_EQ(plan.checks.back().view.mostElements, BlockView::kAll);
  }
}

TEST(Checks, CannotBeForeseen) {
  std::set<uint64_t> seeds;
  for (int draw = 0; draw < 5; ++draw) seeds.insert(drawChecks(100, 2).checks.back().seed);
  EXPECT_GT(seeds.size(), 1U);
}

bool seemsKept(double freshNs, double controlNs) {
  const CheckPlan plan = drawChecks(100, 2);
  std::vector<double> samples(100, controlNs);
  for (const Check& check : plan.checks) {
    if (check.seed != 0) samples.at(check.trial) = freshNs;
  }
  return CacheTest().apply(plan.checks, samples).has_value();
}

TEST(CacheTest, NeedsTwiceTheTimeAndTenMicrosecondsMore) {
  EXPECT_TRUE(seemsKept(201e3, 100e3));
  EXPECT_FALSE(seemsKept(199e3, 100e3));
  EXPECT_TRUE(seemsKept(13e3, 2e3));
  EXPECT_FALSE(seemsKept(11e3, 2e3));
}

TEST(KeptResult, ShowsBeyondTheToleranceAndTheNoise) {
  const std::vector<double> old{700e3, 701e3, 699e3, 700e3, 1000e3, 700e3};
  EXPECT_TRUE(findKeptResult({1000e3, 1000e3, 1000e3, 1000e3, 1000e3}, old, 0.05));
  EXPECT_TRUE(findKeptResult({1000e3, 9000e3, 1000e3, 5000e3, 30000e3}, old, 0.05));
  EXPECT_FALSE(findKeptResult({730e3, 730e3, 730e3, 9000e3, 730e3}, old, 0.05));
  EXPECT_FALSE(
      findKeptResult({800e3, 800e3, 800e3, 800e3, 800e3}, {500e3, 600e3, 700e3, 800e3, 900e3}, 0.05));
}

}  // namespace
}  // namespace ki
