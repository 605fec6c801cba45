// A square matrix times itself, by cuBLAS. The input is all ones, so the first call can check the product.

#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <kiverify_cuda.h>

#include "ones_check.h"

int kiverify_launch(const kiverify_arguments* arguments) {
  static cublasHandle_t handle = nullptr;
  const kiverify_tensor* x = kiverify_find_tensor(arguments, "x");
  const kiverify_tensor* y = kiverify_find_tensor(arguments, "y");
  const auto stream = static_cast<cudaStream_t>(arguments->stream);
  const auto* matrix = static_cast<const float*>(x->data);
  const int n = static_cast<int>(x->shape[0]);
  const float one = 1;
  const float zero = 0;
  cublasStatus_t status = handle == nullptr ? cublasCreate(&handle) : CUBLAS_STATUS_SUCCESS;
  if (status == CUBLAS_STATUS_SUCCESS) status = cublasSetStream(handle, stream);
  if (status == CUBLAS_STATUS_SUCCESS) {
    status = cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, matrix, n, matrix, n, &zero,
                         static_cast<float*>(y->data), n);
  }
  return status != CUBLAS_STATUS_SUCCESS ? status : checkOnce(y, n, stream);
}
