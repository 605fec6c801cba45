#include <gmock/gmock.h>

#include "../verify/fake_launcher.h"
#include "rerun/measure/nvml_interface.h"

namespace ki {
namespace {

/// Twelve rounds of 2 ms on a card at its defaults.
class Judging : public testing::Test {
 protected:
  /// Of a record that the rounds are this many times slower than.
  Outcome outcomeAt(double factor) {
    plan.claim.value = 2e6 / factor;
    return judge(plan, {.audit = audit, .rounds = std::vector(12, round)}, {}).outcome;
  }
  Reason reasonAt(double factor) { return outcomeAt(factor).reason; }
  DeviceReading& reading() { return round.observed.readings[0]; }

  RunPlan plan = test::plannedRun("run", 0);
  Audit audit = Audit::without(Reason::noReference, "there is none");
  Round round{{.device = Device{.uuid = "f0f1", .driver = "580.65.06", .index = 5},
               .before = {.defaultPowerLimitWatts = 700, .highestSmClockMHz = 1980},
               .readings = {{.smClockMHz = 1980, .powerLimitWatts = 700}}},
              {{2e6}, {1}, {1}, {1}, {}, false, {"2.9.0+cu128", "12.8"}}};
};

TEST_F(Judging, OtherSoftwareExcusesAnyFasterMissAndASlowerOneUnderTwoAndAHalf) {
  for (const RecordedSoftware& software :
       {RecordedSoftware{.driver = "535.54.03"}, {.cuda = "12.1"}, {.torch = "2.1.0"}, {.torch = "2.10"}}) {
    plan.software = software;
    EXPECT_EQ(outcomeAt(1).verdict, Verdict::reproduced);
    EXPECT_EQ(reasonAt(0.1), Reason::conditionsDiffer);
    EXPECT_EQ(reasonAt(2.49), Reason::conditionsDiffer);
    EXPECT_EQ(reasonAt(2.51), Reason::slower);
  }
  EXPECT_THAT(outcomeAt(2).message, testing::HasSubstr("torch 2.9.0+cu128 for 2.10"));
}

TEST_F(Judging, TheSameSoftwareUnderAnotherSpellingExcusesNothing) {
  for (const RecordedSoftware& software : {RecordedSoftware{"580.65", "12.8.1", "2.9"},
                                           {"unknown", "", "v2.9.0a0+git"},
                                           {.cuda = "13.0", .compiler = "nvcc 13.0.88"}}) {
    plan.software = software;
    EXPECT_EQ(reasonAt(1.2), Reason::slower);
    EXPECT_EQ(reasonAt(0.8), Reason::faster);
  }
}

TEST_F(Judging, APowerCapExcusesASmallMissEitherWay) {
  reading().clockReasons = static_cast<double>(nvml::kPowerCap);
  for (const double factor : {1.34, 1 / 1.34}) EXPECT_EQ(reasonAt(factor), Reason::conditionsDiffer);
  EXPECT_EQ(reasonAt(1.36), Reason::slower);
  EXPECT_EQ(reasonAt(1 / 1.36), Reason::faster);
}

TEST_F(Judging, AnotherPowerLimitExcusesAMissInItsOwnDirection) {
  reading().powerLimitWatts = 400;
  EXPECT_THAT(outcomeAt(4).message,
              testing::HasSubstr("its default is 700 W; `sudo nvidia-smi -i 5 -pl 700`"));
  EXPECT_EQ(reasonAt(0.3), Reason::faster);
  plan.job->conditions.powerLimitWatts = 300;
  EXPECT_EQ(reasonAt(4), Reason::slower);
  EXPECT_EQ(reasonAt(0.3), Reason::conditionsDiffer);
  EXPECT_EQ(outcomeAt(1).verdict, Verdict::reproduced);
}

TEST_F(Judging, ALowClockWithoutACauseExcusesWhatItCanExplain) {
  reading().smClockMHz = 1200;
  EXPECT_THAT(outcomeAt(1.43).message, testing::HasSubstr("at or under 1200 MHz"));
  EXPECT_EQ(reasonAt(4), Reason::slower);
  reading().clockReasons = static_cast<double>(nvml::kPowerCap);
  EXPECT_EQ(reasonAt(1.43), Reason::slower);
  reading() = {.smClockMHz = 1800};
  EXPECT_EQ(reasonAt(1.43), Reason::slower);
}

TEST_F(Judging, ALockAtAnUnknownClockExcusesOnlyWhatAClockCanExplain) {
  plan.job->conditions.clocksLocked = true;
  reading().smClockMHz = 1410;
  EXPECT_EQ(outcomeAt(1).verdict, Verdict::reproduced);
  for (const double factor : {1.33, 0.71}) EXPECT_EQ(reasonAt(factor), Reason::conditionsDiffer);
  EXPECT_EQ(reasonAt(2.8), Reason::slower);
  EXPECT_EQ(reasonAt(0.22), Reason::faster);
}

TEST_F(Judging, EachSlowdownIsInconclusiveEvenIfTheTimeHolds) {
  for (const double bit : {0x08, 0x20, 0x40, 0x80}) {
    reading().clockReasons = bit;
    EXPECT_EQ(reasonAt(1), Reason::throttled);
  }
}

TEST_F(Judging, ATimeThatHoldsIsNotEnoughWhereThereIsAReference) {
  EXPECT_EQ(outcomeAt(1).verdict, Verdict::reproduced);
  plan.job->reference.isUnnamed = false;
  EXPECT_EQ(reasonAt(1), Reason::unaudited);
  EXPECT_THAT(outcomeAt(1).message, testing::HasSubstr("pass --source"));
  EXPECT_EQ(reasonAt(3), Reason::slower);
  audit.reason = Reason::referenceFailed;
  EXPECT_THAT(outcomeAt(1).message, testing::HasSubstr("pass --python"));
  audit.reason = Reason::isReference;
  EXPECT_EQ(outcomeAt(1).verdict, Verdict::reproduced);
}

}  // namespace
}  // namespace ki
