#pragma once

#include <cuda.h>

#include <array>
#include <functional>
#include <string>

#include "document/json_writer.h"

namespace ki {

/// What runs around each trial, outside the timed span. Either may be empty.
struct TrialHooks {
  std::function<void()> before;
  std::function<void()> after;
};

// Each of these needs a current context, and gives the timer's JSON.

/// Times `call` as the request says.
std::string timeCall(Node request, CUstream stream, const std::function<void()>& call,
                     const TrialHooks& hooks = {});

/// Times a library that nvcc built against kiverify_cuda.h, and adds its fields to the reply.
void timeKernel(Node request, JsonWriter& reply);

/// Times one of the self-test's kernels.
std::string timeBuiltIn(Node request);

/// Times the launch-bound, the bandwidth-bound and the compute-bound kernel.
std::array<std::string, 3> timeCalibration(Node request);

}  // namespace ki
