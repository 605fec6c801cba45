#pragma once

#include <memory>
#include <vector>
#include "rerun/worker/device_tensor.h"

namespace ki {

/// The tensors that a kernel is handed: the workload's, and the outputs that it does not list.
class KernelTensors {
 public:
  explicit KernelTensors(Node request);

  /// Sorted by name. The list stays in its place when tensors move.
  const std::vector<kiverify_tensor>& views() const { return views_; }
  const std::vector<std::unique_ptr<DeviceTensor>>& all() const { return tensors_; }
  /// Whether it is a result and not also an input.
  bool isOutput(const TensorSpec& tensor) const {
    return static_cast<bool>(request_["outputs"][tensor.name]);
  }

  /// Gives each tensor a new buffer, with the workload's values.
  void move();

 private:
  std::unique_ptr<DeviceTensor> make(const TensorSpec& spec) const;

  Node request_;
  std::vector<std::unique_ptr<DeviceTensor>> tensors_;
  std::vector<kiverify_tensor> views_;
};

}  // namespace ki
