#include "rerun/verdict/claim.h"

#include <gmock/gmock.h>

namespace ki {
namespace {

using testing::HasSubstr;

struct Decision {
  Outcome outcome;
  size_t rounds = 0;
};

/// Feeds noiseless rounds with these means, over and over, until the rule stops.
Decision decide(const TimingClaim& claim, const std::vector<double>& means, double hostShare = 0,
                const std::vector<Excuse>& excuses = {}, double fillNs = 0) {
  std::vector<Observation> rounds;
  while (true) {
    const double mean = means[rounds.size() % means.size()];
    rounds.push_back(Observation::of({.count = 100, .mean = mean, .median = mean / 2}, claim.isMedian,
                                     mean * hostShare, fillNs));
    if (const Judgement judgement = judgeClaim(claim, 0.05, rounds, excuses); !judgement.isOpen())
      return {judgement.outcome, rounds.size()};
  }
}

TEST(StoppingRule, TheToleranceHasTwoSides) {
  for (const auto& [mean, reason] :
       {std::pair{1049, Reason::none}, {951, Reason::none}, {1051, Reason::slower}, {949, Reason::faster}}) {
    const Decision decision = decide({.value = 1000}, {static_cast<double>(mean)});
    EXPECT_EQ(decision.outcome.reason, reason) << mean;
    EXPECT_EQ(decision.outcome.verdict,
              reason == Reason::none ? Verdict::reproduced : Verdict::notReproduced);
    EXPECT_EQ(decision.rounds, reason == Reason::none ? 3U : 12U);
  }
  EXPECT_EQ(decide({.value = 1000}, {2600}).rounds, 3U);
}

TEST(StoppingRule, TheIntervalIsStudentsOverRounds) {
  const std::vector<Observation> rounds{{990}, {1000}, {1010}};
  EXPECT_FALSE(judgeClaim({.value = 1000}, 0.05, std::span(rounds).first(2)).interval);
  const Judgement judgement = judgeClaim({.value = 1000}, 0.05, rounds);
  EXPECT_EQ(judgement.outcome.verdict, Verdict::reproduced);
  EXPECT_NEAR(judgement.interval->high, 1035.8246, 1e-3);  // 1000 + 6.205 * 10 / sqrt(3)
  EXPECT_NEAR(judgement.interval->low, 964.1754, 1e-3);
}

TEST(StoppingRule, RoundsThatAgreeByLuckKeepTheirSamplesSpread) {
  const std::vector rounds(
      3, Observation::of({.count = 100, .mean = 1000, .squares = 99 * 200 * 200}, false, 0));
  const Judgement judgement = judgeClaim({.value = 1000}, 0.05, rounds);
  EXPECT_TRUE(judgement.isOpen());
  EXPECT_NEAR(judgement.interval->high, 1071.649, 1e-3);  // 1000 + 6.205 * 20 / sqrt(3)
}

TEST(StoppingRule, RoundingCountsAgainstBothVerdicts) {
  for (const double mean : {1047, 1053}) {
    const Decision decision = decide({.value = 1000, .slack = 5}, {mean});
    EXPECT_EQ(decision.outcome.reason, Reason::undecided);
    EXPECT_EQ(decision.rounds, 12U);
  }
}

TEST(StoppingRule, ALargeDeviationExcusesAtMostOneMoreTolerance) {
  const TimingClaim claim{.value = 1000, .deviation = 1e6, .samples = 100};
  EXPECT_EQ(decide(claim, {1099}).outcome.reason, Reason::undecided);
  EXPECT_EQ(decide(claim, {1101}).outcome.reason, Reason::slower);
}

TEST(StoppingRule, AMedianIsComparedWithMedians) {
  EXPECT_EQ(decide({.value = 500, .isMedian = true}, {1000}).outcome.verdict, Verdict::reproduced);
}

TEST(StoppingRule, AFasterRerunOfAnImpreciseRecordShowsItsOtherTrials) {
  const Outcome outcome =
      decide({.value = 2000, .deviation = 9950, .samples = 100, .maximum = 101000, .isImprecise = true},
             {1000})
          .outcome;
  EXPECT_EQ(outcome.verdict, Verdict::inconclusive);
  EXPECT_EQ(outcome.reason, Reason::impreciseRecord);
  EXPECT_THAT(outcome.message, HasSubstr("without its slowest trial it is 1 µs"));
}

TEST(StoppingRule, ALaunchBoundModelNeedsEightRoundsAndALargeMiss) {
  const Decision honest = decide({.value = 1000}, {1000}, 0.81);
  EXPECT_EQ(honest.outcome.verdict, Verdict::reproduced);
  EXPECT_EQ(honest.rounds, 8U);
  for (const double mean : {2490, 401})
    EXPECT_EQ(decide({.value = 1000}, {mean}, 0.81).outcome.reason, Reason::launchBound);
  EXPECT_EQ(decide({.value = 1000}, {2510}, 0.81).outcome.reason, Reason::slower);
  EXPECT_EQ(decide({.value = 1000}, {399}, 0.81).outcome.reason, Reason::faster);
  EXPECT_EQ(decide({.value = 1000}, {2490}, 0.79).outcome.reason, Reason::slower);
}

TEST(StoppingRule, HostTimeCountsOnlyBeyondTheFlush) {
  const auto reasonFor = [](double meanNs, double hostNs) {
    return decide({.value = 10e3}, {meanNs}, hostNs / meanNs, {}, 90e3).outcome.reason;
  };
  EXPECT_EQ(reasonFor(15e3, 60e3), Reason::slower);
  // A host that took 100 µs where this one takes 150 µs would have given the record.
  EXPECT_EQ(reasonFor(60e3, 150e3), Reason::launchBound);
  EXPECT_EQ(reasonFor(200e3, 290e3), Reason::slower);
}

TEST(StoppingRule, ARerunInsideTheRecordsOwnRangeIsNotFaster) {
  const TimingClaim claim{.value = 1000, .minimum = 850};
  const Outcome inside = decide(claim, {850}).outcome;
  EXPECT_EQ(inside.reason, Reason::impreciseRecord);
  EXPECT_THAT(inside.message, HasSubstr("as little as 850 ns"));
  EXPECT_EQ(decide(claim, {849}).outcome.reason, Reason::faster);
  EXPECT_EQ(decide(claim, {1200}).outcome.reason, Reason::slower);
}

TEST(StoppingRule, AValueThatOneRoundMatchedIsNeverRefuted) {
  std::vector<double> means(12, 1400);
  means[1] = 1000;
  EXPECT_EQ(decide({.value = 1000}, means).outcome.reason, Reason::undecided);
}

}  // namespace
}  // namespace ki
