// The clock against the stand-in driver, whose times are virtual and so exact.

#include <gmock/gmock.h>

#include <cstdlib>

#include "../standin/standin.h"
#include "timer/clock.h"

namespace ki::timer {
namespace {

class Timer : public testing::Test {
 protected:
  Timer() {
    ::setenv("STANDIN_NOISE", "0", 1);
    clock.aim(nullptr, 256U << 20U);
  }

  kitimer_trial timeOneMillisecond(kitimer_flush flush, void* stream = nullptr) {
    clock.start(flush);
    standinWork(stream, 1e6);
    return clock.stop();
  }

  DeviceClock clock{openDevice(0), KIVERIFY_KERNELS};
};

TEST_F(Timer, TimesTheCallAndNotTheFlush) {
  EXPECT_NEAR(timeOneMillisecond(KITIMER_FLUSH_FIRST).sample_ns, 1e6, 1);
  // Without the flush ahead of it, the device waits a microsecond for the launch.
  EXPECT_NEAR(timeOneMillisecond(KITIMER_NO_FLUSH).sample_ns, 1e6 + 1000, 1);
  clock.start(KITIMER_FLUSH_TIMED);
  EXPECT_NEAR(clock.stop().sample_ns, 90e3, 2e3);
}

TEST_F(Timer, ASideStreamShowsOnlyInTheGap) {
  const kitimer_trial trial = timeOneMillisecond(KITIMER_NO_FLUSH, standinSideStream());
  EXPECT_LT(trial.sample_ns, 5e3);
  EXPECT_NEAR(trial.gap_ns - timeOneMillisecond(KITIMER_NO_FLUSH).gap_ns, 1e6, 5e3);
}

TEST_F(Timer, AFlushReleasesTheShareOfTheCacheThatWasSetAside) {
  driver().limitSet(CU_LIMIT_PERSISTING_L2_CACHE_SIZE, 1U << 20U);
  size_t reserved = 0;
  timeOneMillisecond(KITIMER_NO_FLUSH);
  driver().limitGet(&reserved, CU_LIMIT_PERSISTING_L2_CACHE_SIZE);
  EXPECT_EQ(reserved, 1U << 20U);
  EXPECT_EQ(timeOneMillisecond(KITIMER_FLUSH_FIRST).lines_may_persist, 0);
  driver().limitGet(&reserved, CU_LIMIT_PERSISTING_L2_CACHE_SIZE);
  EXPECT_EQ(reserved, 0U);
}

TEST_F(Timer, NamesTheDeviceOrSaysThatThereIsNone) {
  EXPECT_EQ(uuidOf(openDevice(0)), "f0f1f2f3-f4f5-f6f7-f8f9-fafbfcfdfeff");
  EXPECT_THAT([] { openDevice(1); }, testing::ThrowsMessage<std::runtime_error>(
                                         "there is no device 1: CUDA shows 1, numbered from 0"));
}

}  // namespace
}  // namespace ki::timer
