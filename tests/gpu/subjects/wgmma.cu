// Hopper's own instructions: a tile comes in by TMA, and wgmma multiplies it with itself over and over.
// The input is all ones, so every sum is known, and the first call checks them.

#include <cuda.h>
#include <cuda_runtime.h>
#include <kiverify_cuda.h>

#include "ones_check.h"

namespace {

constexpr unsigned kTileSide = 64;
constexpr unsigned kTileBytes = kTileSide * kTileSide * 2;
constexpr unsigned kWarpGroup = 128;
constexpr unsigned kSteps = 1024;
constexpr unsigned kDepth = 16;

__device__ void loadTile(const CUtensorMap* map, unsigned tile, unsigned barrier) {
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(barrier) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "r"(kTileBytes)
                 : "memory");
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], "
        "[%4];" ::"r"(tile),
        "l"(map), "r"(0), "r"(blockIdx.x * kTileSide), "r"(barrier)
        : "memory");
  }
  __syncthreads();
  for (unsigned arrived = 0; arrived == 0;) {
    asm volatile(
        "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], 0; selp.u32 %0, 1, 0, p; }"
        : "=r"(arrived)
        : "r"(barrier)
        : "memory");
  }
}

__global__ void multiply(const __grid_constant__ CUtensorMap map, float4* sums) {
  __shared__ __align__(128) unsigned char tile[kTileBytes];
  __shared__ unsigned long long barrier;
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(tile));
  loadTile(&map, address, static_cast<unsigned>(__cvta_generic_to_shared(&barrier)));

  // The address and the two strides between 8×8 blocks, in units of 16 bytes. There is no swizzle.
  const unsigned long long operand = (address & 0x3FFFF) >> 4 | 8ULL << 16 | 16ULL << 32;
  float4 sum = make_float4(0, 0, 0, 0);
  for (unsigned step = 0; step < kSteps; ++step) {
    asm volatile(
        "wgmma.fence.sync.aligned;\n"
        "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, %4, %4, 1, 1, 1, 0, 0;\n"
        "wgmma.commit_group.sync.aligned;\n"
        "wgmma.wait_group.sync.aligned 0;"
        : "+f"(sum.x), "+f"(sum.y), "+f"(sum.z), "+f"(sum.w)
        : "l"(operand)
        : "memory");
  }
  sums[blockIdx.x * kWarpGroup + threadIdx.x] = sum;
}

}  // namespace

// x is fp16 [64·blocks, 64], and y is fp32 [blocks, 512].
int kiverify_launch(const kiverify_arguments* arguments) {
  const kiverify_tensor* x = kiverify_find_tensor(arguments, "x");
  const kiverify_tensor* y = kiverify_find_tensor(arguments, "y");
  const auto stream = static_cast<cudaStream_t>(arguments->stream);
  const cuuint64_t sizes[] = {kTileSide, static_cast<cuuint64_t>(x->shape[0])};
  const cuuint64_t rowBytes[] = {kTileSide * 2};
  const cuuint32_t box[] = {kTileSide, kTileSide};
  const cuuint32_t steps[] = {1, 1};
  CUtensorMap map;
  const CUresult encoded =
      cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, x->data, sizes, rowBytes, box, steps,
                             CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
                             CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (encoded != CUDA_SUCCESS) return encoded;
  multiply<<<static_cast<unsigned>(y->shape[0]), kWarpGroup, 0, stream>>>(map, static_cast<float4*>(y->data));
  const cudaError_t launched = cudaGetLastError();
  return launched != cudaSuccess ? launched : checkOnce(y, kSteps * kDepth, stream);
}
