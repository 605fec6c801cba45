// The timing library against the stand-in driver, whose times are virtual and so exact.

#include <gmock/gmock.h>

#include <cstdlib>

#include "../standin/standin.h"
#include "document/json.h"
#include "timer/kitimer.h"

namespace ki {
namespace {

struct Calls {
  int made = 0;
  int madeByWarmUp = -1;
  int failing = 0;
  void* stream = nullptr;
};

class Timer : public testing::Test {
 protected:
  void SetUp() override { ::setenv("STANDIN_NOISE", "0", 1); }

  /// Absent after a failure.
  Node measure() {
    const char* answer = kitimer_measure(&request);
    tree.clear();
    return answer == nullptr ? Node() : parseTrustedJson(answer, tree);
  }

  static int oneMillisecond(void* user) {
    Calls& counts = *static_cast<Calls*>(user);
    standinWork(counts.stream, 1e6);
    return ++counts.made == counts.failing ? 0 : KITIMER_DONE;
  }

  static int noteWarmUp(void* user) {
    static_cast<Calls*>(user)->madeByWarmUp = static_cast<Calls*>(user)->made;
    return KITIMER_DONE;
  }

  Tree tree;
  Calls calls;
  kitimer_request request{.warmups = 3,
                          .discarded = 2,
                          .trials = 5,
                          .call = oneMillisecond,
                          .after_warmup = noteWarmUp,
                          .user = &calls};
};

TEST_F(Timer, TimesTheCallAndNotTheFlush) {
  request.flush_bytes = 256U << 20U;
  const Node measurement = measure();
  EXPECT_EQ(calls.madeByWarmUp, 3);
  EXPECT_EQ(calls.made, 10);
  ASSERT_EQ(measurement["samplesNs"].items().size(), 5U);
  // Without the flush ahead of it, the device would wait a microsecond for the launch.
  for (const Node sample : measurement["samplesNs"].items()) EXPECT_EQ(*sample.figure(), 1e6);
  request.flush_bytes = 0;
  EXPECT_NEAR(*measure()["samplesNs"].item(0).figure(), 1e6 + 1000, 1);
}

TEST_F(Timer, WarmsUpForADurationAfterTheFirstCall) {
  request.warmup_ns = 20e6;
  ASSERT_TRUE(measure());
  EXPECT_THAT(calls.madeByWarmUp, testing::AllOf(testing::Gt(3), testing::Le(21)));
}

TEST_F(Timer, ASideStreamShowsOnlyInTheGap) {
  calls.stream = standinSideStream();
  const Node measurement = measure();
  EXPECT_LT(*measurement["samplesNs"].item(0).figure(), 5e3);
  EXPECT_NEAR(*measurement["gapsNs"].item(0).figure() - *measurement["emptyGapsNs"].item(0).figure(), 1e6,
              5e3);
}

TEST_F(Timer, StopsAtACallbackThatDoesNotSayItIsDone) {
  calls.failing = 7;
  EXPECT_FALSE(measure());
  EXPECT_STREQ(kitimer_error(), "the timed call failed");
  EXPECT_EQ(calls.made, 7);
}

TEST_F(Timer, ReadsNvmlEveryTenthOfASecondAndAtTheEnd) {
  request.trials = 250;
  const Node states = measure()["states"];
  ASSERT_EQ(states.items().size(), 3U);
  EXPECT_EQ(*states.item(0)["smClockMHz"].figure(), 1980);
  EXPECT_EQ(*states.item(0)["memoryClockMHz"].figure(), 2619);
  EXPECT_EQ(*states.item(0)["processes"].figure(), 1);
}

TEST_F(Timer, DescribesTheDevice) {
  EXPECT_STREQ(kitimer_describe(0),
               R"({"name":"NVIDIA H100 80GB HBM3","uuid":"f0f1f2f3-f4f5-f6f7-f8f9-fafbfcfdfeff","major":9,)"
               R"("minor":0,"memoryBytes":85899345920,"peakBytesPerSecond":3352320000000,"mig":false,)"
               R"("driver":"580.65.06"})");
  EXPECT_EQ(kitimer_describe(1), nullptr);
  EXPECT_STREQ(kitimer_error(), "there is no device 1: CUDA shows 1, numbered from 0");
}

TEST_F(Timer, RefusesAnEmptyRound) {
  request.trials = 0;
  EXPECT_FALSE(measure());
  EXPECT_EQ(calls.made, 0);
}

}  // namespace
}  // namespace ki
