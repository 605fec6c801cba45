// The kernels of `kiverify --selftest`.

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
