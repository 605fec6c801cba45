// The kernel that draws a tensor's values, and those of the self-test and of calibration.

#include "timer/values.h"

extern "C" __global__ void draw(void* tensor, ki::timer::Recipe recipe) {
  const uint64_t step = static_cast<uint64_t>(gridDim.x) * blockDim.x;
  ki::timer::drawElements(tensor, recipe, blockIdx.x * static_cast<uint64_t>(blockDim.x) + threadIdx.x, step);
}

__device__ unsigned long long nanosecondsNow() {
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

// Lasts as long as it is told to, whatever the clock speed.
extern "C" __global__ void spin(unsigned long long nanoseconds) {
  const unsigned long long start = nanosecondsNow();
  while (nanosecondsNow() - start < nanoseconds) {
  }
}

// One 16-byte word per thread.
extern "C" __global__ void copy(uint4* __restrict__ to, const uint4* __restrict__ from,
                                unsigned long long words) {
  const unsigned long long index = blockIdx.x * static_cast<unsigned long long>(blockDim.x) + threadIdx.x;
  if (index < words) to[index] = from[index];
}

extern "C" __global__ void empty() {}

// Four chains of multiply-adds per thread, and no memory traffic. The sum is never negative, but the compiler
// cannot know that, so it keeps the work.
extern "C" __global__ void compute(float* sink, float factor, unsigned steps) {
  float a = threadIdx.x;
  float b = a + 1;
  float c = a + 2;
  float d = a + 3;
#pragma unroll 16
  for (unsigned step = 0; step < steps; ++step) {
    a = fmaf(a, factor, 1.0F);
    b = fmaf(b, factor, 1.0F);
    c = fmaf(c, factor, 1.0F);
    d = fmaf(d, factor, 1.0F);
  }
  if (a + b + c + d < 0) *sink = a;
}
