#pragma once

#include <cuda.h>

#include <array>
#include <functional>
#include <string>

#include "document/node.h"

namespace ki {

// Each of these needs a current context, and returns the timer's JSON.

/// Times `call` as the request says. `beforeTrial` may be empty.
std::string timeCall(Node request, CUstream stream, const std::function<void()>& call,
                     const std::function<void()>& beforeTrial = {});

/// Times a library that nvcc built against kiverify_cuda.h.
std::string timeKernel(Node request);

/// Times one of the self-test's kernels.
std::string timeBuiltIn(Node request);

/// Times the launch-bound, the bandwidth-bound and the compute-bound kernel.
std::array<std::string, 3> timeCalibration(Node request);

}  // namespace ki
