#pragma once

#include <kiverify_cuda.h>

#include <vector>

#include <functional>
#include "rerun/audit/blocks.h"
#include "rerun/measure/workload.h"
#include "timer/resources.h"

namespace ki {

/// A tensor of the workload, filled, on the device, between guard bytes.
///
/// Drawing a large tensor again on the host would leave the device idle for a long time before each trial.
/// So one that is to be renewed has a longer run of its generator's values beside it, and takes a later
/// window of that run each time: every element gets another draw.
class DeviceTensor {
 public:
  /// `renewals` is how often renew() may be called.
  DeviceTensor(TensorSpec spec, uint64_t renewals);

  const TensorSpec& spec() const { return spec_; }
  kiverify_tensor view() const;
  void renew(CUstream stream);

  /// Gives it the values of a seed, as reseeded() does.
  void refill(uint64_t seed) const;
  /// Sets every bit, which is a NaN in each floating-point type.
  void poison() const;
  /// Whether the bytes just before and after it are as they were.
  bool hasItsGuards() const;

  /// The size of its elements without the gaps between strides.
  uint64_t denseBytes() const;
  /// Passes the blocks that `blocks` chooses of its elements, row by row, to `consume`.
  void read(const BlockView& blocks, const std::function<void(std::string_view)>& consume) const;

 private:
  TensorSpec spec_;
  std::vector<int64_t> strides_;
  uint64_t bytes_;
  uint64_t stepBytes_;
  timer::DeviceBuffer buffer_;
  timer::DeviceBuffer values_;
  CUdeviceptr address_ = 0;
  uint64_t windowStart_ = 0;
};

}  // namespace ki
