/// What a kernel implements so that kiverify can time it: the interface `kiverify_cuda`.
///
/// Write one .cu file that includes this header and defines kiverify_launch(). kiverify compiles it with
/// nvcc, allocates and fills the tensors of the WorkloadCase, and calls it once per warm-up and trial.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Later versions only add fields to the end of kiverify_arguments.
#define KIVERIFY_CUDA_VERSION 1

typedef struct {
  const char* name;
  /// As the workload spells it, such as "fp32" or "bf16".
  const char* dtype;
  /// Device memory, aligned to at least 256 bytes.
  void* data;
  size_t rank;
  const int64_t* shape;
  /// In elements. Row-major unless the workload states strides.
  const int64_t* strides;
} kiverify_tensor;

typedef struct {
  const char* name;
  const char* dtype;
  double value;
} kiverify_scalar;

typedef struct {
  int32_t version;
  /// Both lists are sorted by name.
  size_t tensor_count;
  const kiverify_tensor* tensors;
  size_t scalar_count;
  const kiverify_scalar* scalars;
  /// A cudaStream_t. Work on any other stream must be joined to this one before the call returns.
  void* stream;
} kiverify_arguments;

/// Queues the work, without waiting for it. Returns 0, or any other number (such as a cudaError_t) to fail.
/// An implementation whose `callable.symbol` is set defines an extern "C" function of that name instead.
int kiverify_launch(const kiverify_arguments* arguments);

/// NULL if the workload has no such tensor.
static inline const kiverify_tensor* kiverify_find_tensor(const kiverify_arguments* arguments,
                                                          const char* name) {
  for (size_t i = 0; i < arguments->tensor_count; ++i) {
    if (strcmp(arguments->tensors[i].name, name) == 0) return &arguments->tensors[i];
  }
  return NULL;  // NOLINT(modernize-use-nullptr): this is C.
}

/// `fallback` if the workload has no such scalar.
static inline double kiverify_find_scalar(const kiverify_arguments* arguments, const char* name,
                                          double fallback) {
  for (size_t i = 0; i < arguments->scalar_count; ++i) {
    if (strcmp(arguments->scalars[i].name, name) == 0) return arguments->scalars[i].value;
  }
  return fallback;
}

#ifdef __cplusplus
}
#endif
