#include "rerun/worker/device_tensor.h"

#include <algorithm>

#include "rerun/runners/cuda/element_type.h"
#include "rerun/runners/cuda/tensor_data.h"

namespace ki {
namespace {

/// How far the window moves. It is odd, so that no row comes back whole in another row's place.
uint64_t stepBytesOf(const TensorSpec& spec, uint64_t renewals) {
  constexpr uint64_t kMostExtraElements = 1U << 22U;
  if (renewals == 0) return 0;
  const uint64_t elementBytes = findElementType(spec.dtype)->bytes;
  return (std::min(storageBytes(spec) / elementBytes, kMostExtraElements / renewals) | 1U) * elementBytes;
}

void upload(const TensorSpec& spec, uint64_t bytes, CUdeviceptr next) {
  generateTensor(spec, bytes, [&](std::string_view block) {
    timer::driver().upload(next, block.data(), block.size());
    next += block.size();
  });
  // An upload may return before it has arrived.
  timer::driver().synchronize();
}

}  // namespace

DeviceTensor::DeviceTensor(const TensorSpec& spec, uint64_t renewals)
    : spec_(spec),
      strides_(stridesOf(spec)),
      bytes_(storageBytes(spec)),
      stepBytes_(stepBytesOf(spec, renewals)),
      buffer_(bytes_ + spec.alignmentBytes),
      values_(renewals == 0 ? 0 : bytes_ + renewals * stepBytes_) {
  const uint64_t excess = buffer_.address() % spec.alignmentBytes;
  address_ = buffer_.address() + (excess == 0 ? 0 : spec.alignmentBytes - excess);
  if (renewals == 0) {
    upload(spec, bytes_, address_);
  } else if (bytes_ > 0) {
    upload(spec, bytes_ + renewals * stepBytes_, values_.address());
    timer::driver().copy(address_, values_.address(), bytes_, nullptr);
  }
}

kiverify_tensor DeviceTensor::view() const {
  auto* const data = reinterpret_cast<void*>(address_);  // NOLINT(performance-no-int-to-ptr)
  return {spec_.name.c_str(), spec_.dtype.c_str(), data,
          spec_.shape.size(), spec_.shape.data(),  strides_.data()};
}

void DeviceTensor::renew(CUstream stream) {
  if (stepBytes_ == 0 || bytes_ == 0) return;
  windowStart_ += stepBytes_;
  timer::driver().copy(address_, values_.address() + windowStart_, bytes_, stream);
}

}  // namespace ki
