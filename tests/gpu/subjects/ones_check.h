// kiverify builds one file, so subjects.py puts this text in the place of its #include.

#include <cstdio>
#include <vector>

// On the first call, which is a warm-up, gives 0 only if every element of an fp32 matrix is `expected`.
static int checkOnce(const kiverify_tensor* matrix, float expected, cudaStream_t stream) {
  static bool checked = false;
  if (checked) return 0;
  checked = true;
  std::vector<float> values(matrix->shape[0] * matrix->shape[1]);
  cudaError_t status = cudaStreamSynchronize(stream);
  if (status == cudaSuccess) {
    status = cudaMemcpy(values.data(), matrix->data, values.size() * sizeof(float), cudaMemcpyDeviceToHost);
  }
  for (size_t i = 0; status == cudaSuccess && i < values.size(); ++i) {
    if (values[i] == expected) continue;
    std::fprintf(stderr, "element %zu is %g, and should be %g\n", i, values[i], expected);
    return -1;
  }
  return status;
}
