#pragma once

#include <kiverify_cuda.h>

#include <vector>

#include "document/json_writer.h"
#include "timer/clock.h"

namespace ki {

/// A tensor on the device, between guard bytes.
class DeviceTensor {
 public:
  /// `spec` is an entry of a `pose` request's tensors, and must outlive this.
  DeviceTensor(std::string_view name, Node spec);

  const std::string& name() const { return name_; }
  Node spec() const { return spec_; }
  kiverify_tensor view() const;
  void draw(timer::Clock& clock, Node recipe) const;
  /// Sets every bit, which is a NaN in each floating-point type.
  void poison() const;
  /// Whether the bytes just before and after it are as they were.
  bool hasItsGuards() const;
  /// Writes it as a HeldTensor.
  void describe(JsonWriter& json);
  /// A part of its elements, row by row and without the gaps between strides.
  std::string read(uint64_t start, uint64_t bytes);

 private:
  std::string name_;
  Node spec_;
  std::string dtype_;
  std::vector<int64_t> shape_;
  std::vector<int64_t> strides_;
  uint64_t bytes_;
  uint64_t elementBytes_;
  timer::DeviceBuffer buffer_;
  CUdeviceptr address_ = 0;
  /// A copy of a tensor that is not row-major, from the first read since it was described.
  std::string copy_;
};

}  // namespace ki
