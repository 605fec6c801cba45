#pragma once

#include <kiverify_cuda.h>

#include <vector>

#include "rerun/measure/workload.h"
#include "timer/resources.h"

namespace ki {

/// A tensor of the workload, filled, on the device.
///
/// Drawing a large tensor again on the host would leave the device idle for a long time before each trial.
/// So one that is to be renewed has a longer run of its generator's values beside it, and takes a later
/// window of that run each time: every element gets another draw.
class DeviceTensor {
 public:
  /// `spec` must outlive it. `renewals` is how often renew() will be called.
  DeviceTensor(const TensorSpec& spec, uint64_t renewals);

  kiverify_tensor view() const;
  void renew(CUstream stream);

 private:
  const TensorSpec& spec_;
  std::vector<int64_t> strides_;
  uint64_t bytes_;
  uint64_t stepBytes_;
  timer::DeviceBuffer buffer_;
  timer::DeviceBuffer values_;
  CUdeviceptr address_ = 0;
  uint64_t windowStart_ = 0;
};

}  // namespace ki
