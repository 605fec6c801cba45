#include <gmock/gmock.h>

#include <deque>

#include "analysis/placings.h"

namespace ki::test {
namespace {

class Ranks : public testing::Test {
 protected:
  ki::Run& add(double mean, Figure low = {}, Figure high = {}) {
    ki::Run& run = runs_.emplace_back();
    run.kind = Kind::run;
    run.references.resize(4);
    run.digest.bytes[0] = static_cast<uint8_t>(runs_.size());
    run.status = word("passed");
    run.timing = Timing{.statistic = word("mean"), .mean = mean, .low = low, .high = high};
    return run;
  }
  Symbol word(std::string_view text) { return pool_.intern(text); }

  std::vector<size_t> ranks() const {
    std::vector<const ki::Run*> all;
    for (const ki::Run& run : runs_) all.push_back(&run);
    std::vector<size_t> found;
    for (const Ranked& ranked : rankRuns(all)) found.push_back(ranked.rank);
    return found;
  }

 private:
  SymbolPool pool_;
  std::deque<ki::Run> runs_;
};

TEST_F(Ranks, AreDenseAndEqualValuesTie) {
  for (const double mean : {30, 10, 10, 20}) add(mean);
  EXPECT_THAT(ranks(), testing::ElementsAre(1, 1, 2, 3));
}

TEST_F(Ranks, ARunJoinsAGroupOnlyIfItOverlapsEveryMember) {
  add(100, 95, 105);
  add(108, 104, 112);
  add(114, 110, 118);
  add(115);
  EXPECT_THAT(ranks(), testing::ElementsAre(1, 1, 2, 3));
}

TEST_F(Ranks, IntervalsDoNotTieWhereARunIsImported) {
  add(100, 90, 110).source = word("somewhere");
  add(101, 90, 110);
  EXPECT_THAT(ranks(), testing::ElementsAre(1, 2));
}

TEST_F(Ranks, FailedAndWithdrawnRunsHaveNone) {
  add(1).status = word("timeout");
  add(2).withdrawn = "retracted";
  add(3);
  EXPECT_THAT(ranks(), testing::ElementsAre(1));
}

TEST_F(Ranks, ARatioCarriesBothUncertainties) {
  const Placings placings = compareRuns({&add(200, 192, 208), &add(100, 97, 103)});
  ASSERT_EQ(placings.ranking.size(), 2U);
  EXPECT_EQ(*placings.ranking[1].ratio, 2);
  EXPECT_NEAR(*placings.ranking[1].ratioUncertainty, 2 * 0.05, 1e-12);
  EXPECT_FALSE(placings.ranking[1].overlaps || placings.ranking[1].withinRounding);
}

TEST_F(Ranks, AGapWithinTheSourcesRoundingIsMarked) {
  ki::Run& first = add(1600000, 1599000, 1601000);
  ki::Run& second = add(1610000, 1609000, 1611000);
  first.source = second.source = word("somewhere");
  const Placings placings = compareRuns({&first, &second});
  EXPECT_TRUE(placings.ranking.at(1).withinRounding);
  EXPECT_FALSE(placings.ranking.at(1).overlaps);
}

}  // namespace
}  // namespace ki::test
