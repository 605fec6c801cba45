#include <gmock/gmock.h>

#include "fake_launcher.h"

namespace ki {
namespace {

using test::plannedRun;
using testing::ElementsAre;
using testing::HasSubstr;

class Orchestration : public testing::Test {
 protected:
  std::vector<Reason> measure(const Plan& plan, const Method& method = {}) {
    std::vector<Reason> reasons;
    const auto keep = [&](auto& list) {
      return [&](auto result) {
        reasons.push_back(result.judgement.outcome.reason);
        list.push_back(std::move(result));
      };
    };
    Pipeline(supervisor, method,
             {.onRound = onRound, .onRun = keep(results.runs), .onPair = keep(results.pairs)})
        .measure(plan);
    return reasons;
  }

  test::FakeLauncher launcher;
  Supervisor supervisor{launcher, {}};
  std::function<void(size_t)> onRound;
  Results results;
};

TEST_F(Orchestration, AuditsThenCalibratesAroundTheRounds) {
  EXPECT_THAT(measure({{plannedRun("2e6", 2e6)}}), ElementsAre(Reason::none));
  EXPECT_THAT(launcher.loaded,
              ElementsAre("2e6", "calibration", "calibration", "2e6", "2e6", "2e6", "calibration"));
  EXPECT_EQ(*results.runs[0].judgement.measured, 2e6);
}

TEST_F(Orchestration, ARunsRoundsServeItsComparison) {
  const RunPlan fast = plannedRun("1e6", 1e6);
  const RunPlan slow = plannedRun("3e6", 3e6);
  measure({{fast}, {{.runs = {fast, slow}, .speedup = 3}, {.runs = {fast, slow}, .speedup = 9}}});
  EXPECT_EQ(results.pairs[0].judgement.outcome.verdict, Verdict::reproduced);
  EXPECT_EQ(results.pairs[1].judgement.outcome.reason, Reason::slower);
  EXPECT_EQ(results.runs[0].measured.rounds.size(), 3U);
  // One audit, and three turns for each Comparison.
  EXPECT_EQ(std::ranges::count(launcher.loaded, "1e6"), 7);
}

TEST_F(Orchestration, AFalseLeadDecidesAlthoughTheSpeedupHolds) {
  measure(
      {.pairs = {{.runs = {plannedRun("1e6", 1e6), plannedRun("3e6", 3e6)}, .speedup = 3, .fastest = 1}}});
  EXPECT_EQ(results.pairs[0].judgement.outcome.verdict, Verdict::notReproduced);
  EXPECT_EQ(*results.pairs[0].judgement.measured, 3);
}

TEST_F(Orchestration, CodeThatFailsStopsItsComparisonAndNothingElse) {
  const RunPlan broken = plannedRun("broken", 1e6);
  const RunPlan fine = plannedRun("2e6", 2e6);
  EXPECT_THAT(measure({{broken, fine}, {{.runs = {fine, broken}, .speedup = 1}}}),
              ElementsAre(Reason::workerFailed, Reason::none, Reason::workerFailed));
  EXPECT_EQ(results.pairs[0].judgement.outcome.message, "broken: it does not load");
}

TEST_F(Orchestration, AnAnswerMustHoldATrialsTimes) {
  for (const char* sample : {"null", "-6", "1e300", "[5]", "nonsense"}) {
    launcher.callAnswer = fmt::format(R"({{"sampleNs": {}, "hostNs": 1, "gapNs": 1}})", sample);
    EXPECT_THAT(measure({{plannedRun("2e6", 2e6)}}), ElementsAre(Reason::workerFailed)) << sample;
  }
}

TEST_F(Orchestration, EachCalibrationKernelShowsADriftEitherWay) {
  for (const auto& drift : {std::pair{"launch", 1.05}, {"bandwidth", 0.96}, {"compute", 1.04}}) {
    launcher.loaded.clear();
    launcher.builtInNs = [&](std::string_view kernel) {
      return kernel == drift.first && launcher.loaded.size() > 3 ? 1e6 * drift.second : 1e6;
    };
    EXPECT_THAT(measure({{plannedRun("2e6", 2e6)}}), ElementsAre(Reason::unsteadyDevice));
    EXPECT_THAT(results.runs.back().judgement.outcome.message, HasSubstr(drift.first));
  }
}

TEST_F(Orchestration, ADriftCostsTheVerdictsThatItMayHaveTouched) {
  Plan plan;
  for (const double nanoseconds : {1e6, 2e6, 3e6, 4e6, 5e6})
    plan.runs.push_back(plannedRun(formatNumber(nanoseconds), nanoseconds));
  launcher.builtInNs = [&](std::string_view) {
    return results.runs.size() == 1 || results.runs.size() == 2 ? 1.1e6 : 1e6;
  };
  EXPECT_THAT(measure(plan), ElementsAre(Reason::none, Reason::unsteadyDevice, Reason::unsteadyDevice,
                                         Reason::unsteadyDevice, Reason::none));
}

TEST_F(Orchestration, OneStrayCalibrationDoesNotSpoilTheNight) {
  launcher.builtInNs = [&](std::string_view) { return launcher.loaded.size() == 2 ? 1.2e6 : 1e6; };
  EXPECT_THAT(measure({{plannedRun("2e6", 2e6)}}), ElementsAre(Reason::none));
}

TEST_F(Orchestration, AFailedCalibrationLosesTheCheckBeforeARerunAndTheVerdictAfterIt) {
  launcher.builtInNs = [&](std::string_view) {
    return launcher.loaded.size() == 2 || launcher.loaded.back() != "calibration" ? 0 : 1e6;
  };
  measure({{plannedRun("2e6", 2e6), plannedRun("3e6", 3e6)}});
  EXPECT_THAT(results.runs[0].judgement.notes, testing::Contains(HasSubstr("steadiness was not checked")));
  EXPECT_EQ(results.runs[0].judgement.outcome.verdict, Verdict::reproduced);
  EXPECT_NE(results.runs[1].measured.calibrationRecord(), nullptr);
  launcher.loaded.clear();
  launcher.builtInNs = [&](std::string_view) { return launcher.loaded.size() > 3 ? 0 : 1e6; };
  EXPECT_THAT(measure({{plannedRun("2e6", 2e6)}}), ElementsAre(Reason::unsteadyDevice));
  EXPECT_THAT(results.runs.back().judgement.outcome.message, HasSubstr("but not after it"));
}

TEST_F(Orchestration, ARehearsalTakesOneRoundAndNoCalibration) {
  EXPECT_THAT(measure({{plannedRun("2e6", 2e6)}}, {.trials = 10}), ElementsAre(Reason::shortenedRun));
  EXPECT_THAT(launcher.loaded, ElementsAre("2e6", "2e6"));
}

TEST_F(Orchestration, AStopKeepsTheVerdictsSoFar) {
  onRound = [&](size_t round) {
    if (results.runs.size() == 1 && round == 2) launcher.stop = Outcome::because(Reason::budget, "");
  };
  EXPECT_THAT(measure({{plannedRun("1e6", 1e6), plannedRun("2e6", 2e6), plannedRun("3e6", 3e6)}}),
              ElementsAre(Reason::none, Reason::budget, Reason::budget));
  EXPECT_EQ(results.runs[1].measured.rounds.size(), 1U);
}

TEST_F(Orchestration, ANewRecordTakesItsRoundsInTurnAndAuditsOnlyTheCode) {
  PairPlan plan{.runs = {plannedRun("1e6", 0), plannedRun("4e6", 0)}};
  for (RunPlan& run : plan.runs) run.roundsToRecord = 2;
  plan.runs[1].isAudited = false;
  const PairResult result = Pipeline(supervisor, {}).measure(plan);
  EXPECT_THAT(launcher.loaded, ElementsAre("1e6", "1e6", "4e6", "1e6", "4e6"));
  EXPECT_EQ(result.judgement.outcome.verdict, Verdict::recorded);
  EXPECT_EQ(*result.judgement.measured, 4);
}

}  // namespace
}  // namespace ki
