#include "timer/kitimer.h"

#include "timer/clock.h"

namespace {

/// Never deleted: PyTorch uses the context until the process ends.
ki::timer::Clock* theClock = nullptr;

/// No exception may cross the C interface.
template <typename Work>
const char* attempt(const Work& work) {
  static std::string failure;
  try {
    work();
    return nullptr;
  } catch (const std::exception& error) {
    failure = error.what();
    return failure.c_str();
  }
}

}  // namespace

const char* kitimer_open(int32_t device, const char* kernels, char* uuid) {
  using namespace ki::timer;
  return attempt([&] {
    theClock = device < 0 ? new Clock : new DeviceClock(openDevice(device), kernels);
    if (device >= 0) uuid[uuidOf(openDevice(device)).copy(uuid, 36)] = '\0';
  });
}

const char* kitimer_aim(void* stream, uint64_t flushBytes) {
  return attempt([&] { theClock->aim(static_cast<CUstream>(stream), flushBytes); });
}

const char* kitimer_draw(uint64_t tensor, const double* recipe) {
  ki::timer::Recipe fields;
  std::memcpy(static_cast<void*>(&fields), recipe, sizeof fields);
  return attempt([&] { theClock->draw(tensor, fields); });
}

const char* kitimer_start(kitimer_flush flush) {
  return attempt([&] { theClock->start(flush); });
}

const char* kitimer_stop(kitimer_trial* trial) {
  return attempt([&] { *trial = theClock->stop(); });
}
