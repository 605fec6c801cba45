/// The timing loop that every runner shares, as a C interface.
///
/// A function that returns text returns JSON, or NULL after a failure that kitimer_error() explains. The
/// text lasts until the thread's next call. All work stays on the calling thread.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KITIMER_API __attribute__((visibility("default")))

/// The device number that stands for the host's clock.
#define KITIMER_HOST (-1)

/// What a callback returns on success. It is not 0, because ctypes gives 0 for a callback that raised.
#define KITIMER_DONE 0x6B69

/// A device with no more load than this counts as idle. A CUDA context alone takes more memory.
#define KITIMER_IDLE_PERCENT 5
#define KITIMER_IDLE_BYTES (256 << 20)

typedef int (*kitimer_callback)(void* user);

typedef struct {
  int32_t device;
  /// Warm-up lasts for this many calls and this long, whichever is more.
  int32_t warmups;
  double warmup_ns;
  /// Trials that are run first and not reported.
  int32_t discarded;
  int32_t trials;
  /// Filled before each trial to empty the L2 cache. 0 leaves the cache warm.
  uint64_t flush_bytes;
  /// A CUstream of the device's primary context.
  void* stream;
  kitimer_callback call;
  /// May be NULL.
  kitimer_callback after_warmup;
  void* user;
} kitimer_request;

typedef struct {
  /// Runs before each trial after the warm-up, with the request's `user`. Neither it nor the work that it
  /// queues is timed. May be NULL.
  kitimer_callback before_trial;
  /// Unless 0, NVML is also read before the first trial, so that a short round can show a clock that moves.
  int32_t watch_clocks;
  /// Runs after each of those trials, as soon as the device is idle. May be NULL.
  kitimer_callback after_trial;
} kitimer_options;

/// {name, uuid, major, minor, memoryBytes, peakBytesPerSecond, mig, driver}. Creates no context.
KITIMER_API const char* kitimer_describe(int32_t device);

/// What NVML says of the device with this UUID, before we use it: {utilizationPercent, usedBytes,
/// defaultPowerLimitMilliwatts, highestSmClockMHz, ecc, display, pidNamespace}, with null for what it does
/// not report. It waits up to 2.5 s for the device to be idle, and does not start CUDA.
KITIMER_API const char* kitimer_survey(const char* uuid);

/// Runs one round: {device, samplesNs, hostNs, gapsNs, emptyGapsNs, fillsNs, linesMayPersist, states}.
///
/// Per trial, `samplesNs` is the time between the events around the call, `hostNs` the time that the call
/// held the host, and `gapsNs` the time from the stop event until the whole device was idle. `emptyGapsNs`
/// is that gap for a call that does nothing. `fillsNs` are times of the flush alone, and `linesMayPersist`
/// says that the driver would not reset the cache's persisting lines for it. `states` are NVML's readings,
/// and empty without NVML.
KITIMER_API const char* kitimer_measure(const kitimer_request* request);
KITIMER_API const char* kitimer_measure_with(const kitimer_request* request, const kitimer_options* options);

KITIMER_API const char* kitimer_error(void);

#ifdef __cplusplus
}
#endif
