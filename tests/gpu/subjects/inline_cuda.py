"""A solution to fixtures/solution/problem.py in CUDA, which PyTorch builds when the file is imported."""

import torch
from torch.utils.cpp_extension import load_inline

KERNEL = """
#include <cuda_runtime.h>

__global__ void normalise(const float* x, const float* weight, float* y, int columns, float epsilon) {
  __shared__ float total;
  const size_t row = static_cast<size_t>(blockIdx.x) * columns;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  float squares = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x) squares += x[row + i] * x[row + i];
  for (int distance = 16; distance > 0; distance /= 2) squares += __shfl_xor_sync(~0U, squares, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(&total, squares);
  __syncthreads();
  const float scale = rsqrtf(total / columns + epsilon);
  for (int i = threadIdx.x; i < columns; i += blockDim.x) y[row + i] = x[row + i] * scale * weight[i];
}

void launch(const float* x, const float* weight, float* y, int rows, int columns, float epsilon) {
  normalise<<<rows, 256>>>(x, weight, y, columns, epsilon);
}
"""

BINDING = """
#include <torch/extension.h>

void launch(const float* x, const float* weight, float* y, int rows, int columns, float epsilon);

torch::Tensor rmsnorm(torch::Tensor x, torch::Tensor weight, double epsilon) {
  torch::Tensor y = torch::empty_like(x);
  launch(x.data_ptr<float>(), weight.data_ptr<float>(), y.data_ptr<float>(), x.size(0), x.size(1), epsilon);
  return y;
}
"""

# nvcc needs a minute for PyTorch's headers, so only the binding includes them.
extension = load_inline("rmsnorm", BINDING, KERNEL, functions=["rmsnorm"], no_implicit_headers=True)


class ModelNew(torch.nn.Module):
    def __init__(self, columns, epsilon):
        super().__init__()
        self.weight = torch.nn.Parameter(1 + torch.randn(columns) / 10)
        self.epsilon = epsilon

    def forward(self, x):
        return extension.rmsnorm(x, self.weight, self.epsilon)
