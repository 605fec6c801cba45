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

/// {name, uuid, major, minor, memoryBytes, peakBytesPerSecond, mig, driver}. Creates no context.
KITIMER_API const char* kitimer_describe(int32_t device);

/// Runs one round: {device, samplesNs, hostNs, gapsNs, emptyGapsNs, states}.
///
/// Per trial, `samplesNs` is the time between the events around the call, `hostNs` the time that the call
/// held the host, and `gapsNs` the time from the stop event until the whole device was idle. `emptyGapsNs`
/// is that gap for a call that does nothing. `states` are NVML's readings, and empty without NVML.
KITIMER_API const char* kitimer_measure(const kitimer_request* request);

KITIMER_API const char* kitimer_error(void);

#ifdef __cplusplus
}
#endif
