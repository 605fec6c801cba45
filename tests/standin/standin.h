/// What a test's kernel calls in place of a launch. The stand-in driver exports it.
#pragma once

#include <cstddef>

extern "C" {

/// Queues work of this length, scaled by STANDIN_SPEED and the noise of this process.
void standinWork(void* stream, double nanoseconds);

/// A stream that does not keep in step with any other.
void* standinSideStream();

/// Marks the data as persisting in the L2 cache, so that a fill alone does not make the next work cold.
void standinPersist();
/// For the stand-in for PyTorch, whose products must take next to none of the host's time.
void standinScale(float* to, const float* from, size_t count, float factor);
}
