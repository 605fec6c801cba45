#include "rerun/worker/kernel_tensors.h"

#include <algorithm>
#include "rerun/measure/tensor_data.h"

namespace ki {

KernelTensors::KernelTensors(Node request) : request_(request) {
  std::vector<TensorSpec> specs = readWorkloadData(request["workload"]).tensors;
  for (const Field output : request["outputs"].fields()) {
    TensorSpec spec = readTensorSpec(output.key, output.value);
    spec.generator = "zeros";
    if (std::ranges::count(specs, spec.name, &TensorSpec::name) == 0 && !tensorObstacle(spec))
      specs.push_back(spec);
  }
  std::ranges::sort(specs, {}, &TensorSpec::name);
  for (const TensorSpec& spec : specs) views_.push_back(tensors_.emplace_back(make(spec))->view());
}

std::unique_ptr<DeviceTensor> KernelTensors::make(const TensorSpec& spec) const {
  const Node timing = request_["timing"];
  const double calls = timing["discarded"].figure().orElse(0) + timing["trials"].figure().orElse(0);
  return std::make_unique<DeviceTensor>(
      spec, isOutput(spec) || !timing["newInputs"].isTrue() ? 0 : static_cast<uint64_t>(calls));
}

void KernelTensors::move() {
  for (size_t index = 0; index < tensors_.size(); ++index) {
    // The old buffer is still there while the new one is made, so they cannot share an address.
    tensors_[index] = make(tensors_[index]->spec());
    views_[index] = tensors_[index]->view();
  }
}

}  // namespace ki
