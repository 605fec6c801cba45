#include "rerun/worker/device_tensor.h"

#include <bit>

namespace ki {
namespace {

/// A multiple of every alignment that the driver gives.
constexpr uint64_t kGuardBytes = 4096;
constexpr char kGuardByte = '\xA5';

std::string download(CUdeviceptr address, uint64_t bytes) {
  std::string block(bytes, '\0');
  if (bytes > 0) timer::driver().download(block.data(), address, bytes);
  return block;
}

std::vector<int64_t> sizesIn(Node list) {
  std::vector<int64_t> sizes;
  for (const Node size : list.items()) sizes.push_back(static_cast<int64_t>(*size.figure()));
  return sizes;
}

timer::Recipe readRecipe(Node list) {
  std::array<double, sizeof(timer::Recipe) / sizeof(double)> fields{};
  for (size_t index = 0; index < fields.size(); ++index) fields[index] = *list.item(index).figure();
  return std::bit_cast<timer::Recipe>(fields);
}

}  // namespace

DeviceTensor::DeviceTensor(std::string_view name, Node spec)
    : name_(name),
      spec_(spec),
      dtype_(spec["dtype"].text()),
      shape_(sizesIn(spec["shape"])),
      strides_(sizesIn(spec["strides"])),
      bytes_(static_cast<uint64_t>(*spec["bytes"].figure())),
      elementBytes_(static_cast<uint64_t>(readRecipe(spec["recipe"]).bytes)),
      buffer_(bytes_ + static_cast<uint64_t>(*spec["alignment"].figure()) + 2 * kGuardBytes) {
  const auto alignment = static_cast<uint64_t>(*spec["alignment"].figure());
  address_ = (buffer_.address() + kGuardBytes + alignment - 1) / alignment * alignment;
  for (const CUdeviceptr guard : {address_ - kGuardBytes, address_ + bytes_})
    timer::driver().fillBytes(guard, kGuardByte, kGuardBytes);
}

kiverify_tensor DeviceTensor::view() const {
  auto* const data = reinterpret_cast<void*>(address_);  // NOLINT(performance-no-int-to-ptr)
  return {name_.c_str(), dtype_.c_str(), data, shape_.size(), shape_.data(), strides_.data()};
}

void DeviceTensor::draw(timer::Clock& clock, Node recipe) const {
  clock.draw(address_, readRecipe(recipe));
}

void DeviceTensor::poison() const {
  if (bytes_ > 0) timer::driver().fillBytes(address_, 0xFF, bytes_);
}

bool DeviceTensor::hasItsGuards() const {
  const std::string intact(kGuardBytes, kGuardByte);
  return download(address_ - kGuardBytes, kGuardBytes) == intact &&
         download(address_ + bytes_, kGuardBytes) == intact;
}

void DeviceTensor::describe(JsonWriter& json) {
  copy_.clear();
  uint64_t bytes = elementBytes_;
  for (const int64_t size : shape_) bytes *= size;
  json.beginObject().key("name").string(name_).key("dtype").string(dtype_).key("shape").value(spec_["shape"]);
  json.key("bytes").count(bytes).end();
}

std::string DeviceTensor::read(uint64_t start, uint64_t bytes) {
  int64_t step = 1;
  bool isRowMajor = true;
  for (size_t axis = shape_.size(); axis-- > 0; step *= shape_[axis]) isRowMajor &= strides_[axis] == step;
  if (isRowMajor) return download(address_ + start, bytes);
  if (copy_.empty()) copy_ = download(address_, bytes_);
  std::string block;
  for (uint64_t element = start / elementBytes_; block.size() < bytes; ++element) {
    uint64_t offset = 0;
    for (uint64_t axis = strides_.size(), rest = element; axis-- > 0; rest /= shape_[axis])
      offset += rest % shape_[axis] * strides_[axis];
    block.append(copy_, offset * elementBytes_, elementBytes_);
  }
  return block;
}

}  // namespace ki
