#pragma once

#include <cuda.h>

#include <functional>
#include <string>

#include "document/node.h"

namespace ki {

// Each of these needs a current context, and returns the timer's JSON.

/// Times `call` as the request says.
std::string timeCall(Node request, CUstream stream, const std::function<void()>& call);

/// Times a library that nvcc built against kiverify_cuda.h.
std::string timeKernel(Node request);

/// Times one of the self-test's kernels.
std::string timeBuiltIn(Node request);

}  // namespace ki
