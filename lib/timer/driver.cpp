#include "timer/driver.h"

namespace ki::timer {

const Driver& driver() {
  static const Driver instance;
  return instance;
}

void checkDriverResult(CUresult result, const char* call) {
  if (result == CUDA_SUCCESS) return;
  const char* name = nullptr;
  const char* meaning = nullptr;
  std::string message = std::string(call) + " failed: ";
  if (driver().errorName.attempt(result, &name) && driver().errorString.attempt(result, &meaning)) {
    message.append(meaning).append(" (").append(name).append(")");
  } else {
    message.append("error ").append(std::to_string(result));
  }
  throw std::runtime_error(message);
}

CUdevice openDevice(int ordinal) {
  driver().init(0);
  int count = 0;
  driver().deviceCount(&count);
  if (ordinal < 0 || ordinal >= count) {
    throw std::runtime_error("there is no device " + std::to_string(ordinal) + ": CUDA shows " +
                             std::to_string(count) + ", numbered from 0");
  }
  CUdevice device = 0;
  driver().deviceGet(&device, ordinal);
  return device;
}

std::string uuidOf(CUdevice device) {
  CUuuid uuid{};
  driver().deviceUuid(&uuid, device);
  std::string text;
  for (size_t i = 0; i < sizeof uuid.bytes; ++i) {
    if (i == 4 || i == 6 || i == 8 || i == 10) text += '-';
    const auto byte = static_cast<unsigned char>(uuid.bytes[i]);
    text += "0123456789abcdef"[byte >> 4U];
    text += "0123456789abcdef"[byte & 15U];
  }
  return text;
}

}  // namespace ki::timer
