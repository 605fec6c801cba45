#include <kiverify_cuda.h>

#include <deque>

#include "base/error.h"
#include "rerun/tensor_data.h"
#include "rerun/workload.h"
#include "tasks.h"
#include "timer/resources.h"

namespace ki {
namespace {

/// A tensor of the workload, filled, on the device.
class DeviceTensor {
 public:
  explicit DeviceTensor(const TensorSpec& spec)
      : spec_(spec), strides_(stridesOf(spec)), buffer_(storageBytes(spec) + spec.alignmentBytes) {
    const uint64_t excess = buffer_.address() % spec.alignmentBytes;
    address_ = buffer_.address() + (excess == 0 ? 0 : spec.alignmentBytes - excess);
    CUdeviceptr next = address_;
    generateTensor(spec, [&](std::string_view block) {
      timer::driver().upload(next, block.data(), block.size());
      next += block.size();
    });
  }

  kiverify_tensor view() const {
    auto* const data = reinterpret_cast<void*>(address_);  // NOLINT(performance-no-int-to-ptr)
    return {spec_.name.c_str(), spec_.dtype.c_str(), data,
            spec_.shape.size(), spec_.shape.data(),  strides_.data()};
  }

 private:
  const TensorSpec& spec_;
  std::vector<int64_t> strides_;
  timer::DeviceBuffer buffer_;
  CUdeviceptr address_ = 0;
};

}  // namespace

std::string timeKernel(Node request) {
  const timer::SharedLibrary library(std::string(request["code"].text()).c_str());
  if (!library) throw Error("cannot load the compiled kernel: {}", library.failure());
  const std::string symbol(request["symbol"].text());
  const auto launch = library.find<decltype(&kiverify_launch)>({symbol.c_str()});
  if (launch == nullptr) throw Error("the source defines no extern \"C\" function named {}", symbol);

  const WorkloadData workload = readWorkloadData(request["workload"]);
  std::deque<DeviceTensor> storage;
  std::vector<kiverify_tensor> tensors;
  std::vector<kiverify_scalar> scalars;
  tensors.reserve(workload.tensors.size());
  scalars.reserve(workload.scalars.size());
  for (const TensorSpec& spec : workload.tensors) tensors.push_back(storage.emplace_back(spec).view());
  for (const ScalarSpec& spec : workload.scalars) {
    scalars.push_back({spec.name.c_str(), spec.dtype.c_str(), spec.value});
  }

  // A blocking stream: a launch on the default stream, an easy slip, is then still between the events.
  const timer::Stream stream(CU_STREAM_DEFAULT);
  const kiverify_arguments arguments{KIVERIFY_CUDA_VERSION, tensors.size(), tensors.data(),
                                     scalars.size(),        scalars.data(), stream.handle()};
  return timeCall(request, stream.handle(), [&] {
    if (const int status = launch(&arguments); status != 0) throw Error("{} returned {}", symbol, status);
  });
}

}  // namespace ki
