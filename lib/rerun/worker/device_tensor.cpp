#include "rerun/worker/device_tensor.h"

#include <algorithm>

#include "rerun/measure/element_type.h"
#include "rerun/measure/tensor_data.h"

namespace ki {
namespace {

/// A multiple of every alignment that the driver gives.
constexpr uint64_t kGuardBytes = 4096;
constexpr char kGuardByte = '\xA5';

void fillBytes(CUdeviceptr address, uint64_t bytes, char value) {
  const std::string block(std::min<uint64_t>(bytes, 4U << 20U), value);
  for (uint64_t done = 0; done < bytes; done += block.size()) {
    timer::driver().upload(address + done, block.data(), std::min<uint64_t>(block.size(), bytes - done));
  }
}

std::string download(CUdeviceptr address, uint64_t bytes) {
  std::string block(bytes, '\0');
  if (bytes > 0) timer::driver().download(block.data(), address, bytes);
  return block;
}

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

DeviceTensor::DeviceTensor(TensorSpec spec, uint64_t renewals)
    : spec_(std::move(spec)),
      strides_(stridesOf(spec_)),
      bytes_(storageBytes(spec_)),
      stepBytes_(stepBytesOf(spec_, renewals)),
      buffer_(bytes_ + spec_.alignmentBytes + 2 * kGuardBytes),
      values_(renewals == 0 ? 0 : bytes_ + renewals * stepBytes_) {
  const uint64_t excess = (buffer_.address() + kGuardBytes) % spec_.alignmentBytes;
  address_ = buffer_.address() + kGuardBytes + (excess == 0 ? 0 : spec_.alignmentBytes - excess);
  fillBytes(address_ - kGuardBytes, kGuardBytes, kGuardByte);
  fillBytes(address_ + bytes_, kGuardBytes, kGuardByte);
  if (renewals == 0) {
    upload(spec_, bytes_, address_);
  } else if (bytes_ > 0) {
    upload(spec_, bytes_ + renewals * stepBytes_, values_.address());
    timer::driver().copy(address_, values_.address(), bytes_, nullptr);
  }
}

void DeviceTensor::refill(uint64_t seed) const {
  upload(reseeded(spec_, seed), bytes_, address_);
}

void DeviceTensor::poison() const {
  fillBytes(address_, bytes_, '\xFF');
}

bool DeviceTensor::hasItsGuards() const {
  const std::string intact(kGuardBytes, kGuardByte);
  return download(address_ - kGuardBytes, kGuardBytes) == intact &&
         download(address_ + bytes_, kGuardBytes) == intact;
}

uint64_t DeviceTensor::denseBytes() const {
  return storageBytes({.dtype = spec_.dtype, .shape = spec_.shape});
}

void DeviceTensor::read(const BlockView& blocks, const std::function<void(std::string_view)>& consume) const {
  if (strides_ == stridesOf({.shape = spec_.shape})) {
    return blocks.forEachBlock(
        bytes_, [&](uint64_t start, uint64_t bytes) { consume(download(address_ + start, bytes)); });
  }
  const std::string storage = download(address_, bytes_);
  const uint64_t size = findElementType(spec_.dtype)->bytes;
  blocks.forEachBlock(denseBytes(), [&](uint64_t start, uint64_t bytes) {
    std::string block;
    for (uint64_t element = start / size; block.size() < bytes; ++element) {
      uint64_t offset = 0;
      for (uint64_t axis = strides_.size(), rest = element; axis-- > 0; rest /= spec_.shape[axis]) {
        offset += rest % spec_.shape[axis] * strides_[axis];
      }
      block.append(storage, offset * size, size);
    }
    consume(block);
  });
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
