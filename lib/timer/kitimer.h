/// The clock of timer/clock.h as a C interface, for the Python worker. A process has one clock.
///
/// Each function returns NULL, or else why it failed. All work stays on the calling thread.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { KITIMER_NO_FLUSH, KITIMER_FLUSH_FIRST, KITIMER_FLUSH_TIMED } kitimer_flush;

typedef struct {
  /// The time between the events around the call, the time that the call held the host, and the time from
  /// the stop event until the whole device was idle.
  double sample_ns;
  double host_ns;
  double gap_ns;
  /// The driver would not release the cache's persisting lines for a flush.
  int32_t lines_may_persist;
} kitimer_trial;

/// A negative `device` stands for the host. Of any other, `uuid` gets the 36 characters and a 0.
const char* kitimer_open(int32_t device, const char* kernels, char* uuid);
const char* kitimer_aim(void* stream, uint64_t flushBytes);
/// `recipe` holds the fields of a Recipe of timer/values.h.
const char* kitimer_draw(uint64_t tensor, const double* recipe);
const char* kitimer_start(kitimer_flush flush);
const char* kitimer_stop(kitimer_trial* trial);

#ifdef __cplusplus
}
#endif
