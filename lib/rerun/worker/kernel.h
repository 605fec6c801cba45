#pragma once

#include <functional>

#include "document/tree.h"
#include "rerun/worker/device_tensor.h"

namespace ki {

/// A library that nvcc built against kiverify_cuda.h, with its arguments. The methods answer the requests of
/// the same names.
class Kernel {
 public:
  /// `problem` is the `pose` request.
  Kernel(timer::Clock& clock, CUstream stream, std::string_view problem);

  std::string draw(Node request);
  std::function<void()> load(Node request);
  std::string look();
  std::string read(Node request) const;

 private:
  timer::Clock& clock_;
  Tree tree_;
  Node problem_;
  /// Sorted by name.
  std::vector<std::unique_ptr<DeviceTensor>> tensors_;
  std::vector<kiverify_tensor> views_;
  std::vector<kiverify_scalar> scalars_;
  kiverify_arguments arguments_{KIVERIFY_CUDA_VERSION};
  std::vector<DeviceTensor*> inputs_;
  std::vector<DeviceTensor*> outputs_;
  /// A tensor whose guard bytes were damaged, in a buffer that it may no longer have.
  std::string overrun_;
};

}  // namespace ki
