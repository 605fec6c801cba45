#include "timer/clock.h"

#include <fstream>
#include <iterator>

namespace ki::timer {

void Clock::draw(CUdeviceptr tensor, const Recipe& recipe) {
  drawElements(reinterpret_cast<void*>(tensor), recipe, 0, 1);  // NOLINT(performance-no-int-to-ptr)
}

void Clock::start(kitimer_flush /*flush*/) {
  start_ = std::chrono::steady_clock::now();
}

kitimer_trial Clock::stop() {
  const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start_;
  return {.sample_ns = elapsed.count(), .host_ns = elapsed.count()};
}

DeviceClock::DeviceClock(CUdevice device, std::string kernels)
    : context_(device), kernels_(std::move(kernels)) {
  driver().deviceAttribute.attempt(&persistingBytes_, CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE,
                                   device);
}

void DeviceClock::aim(CUstream stream, uint64_t flushBytes) {
  stream_ = stream;
  if (flushBuffer_ && flushBytes == flushBytes_) return;
  flushBytes_ = flushBytes;
  flushBuffer_ = std::make_unique<DeviceBuffer>(flushBytes);
}

CUfunction DeviceClock::builtIn(const char* name) {
  if (module_ == nullptr) {
    std::ifstream file(kernels_, std::ios::binary);
    const std::string image(std::istreambuf_iterator<char>(file), {});
    if (image.empty()) throw std::runtime_error("cannot read " + kernels_);
    driver().moduleLoad(&module_, image.data());
  }
  CUfunction kernel = nullptr;
  driver().moduleFunction(&kernel, module_, name);
  return kernel;
}

void DeviceClock::draw(CUdeviceptr tensor, const Recipe& recipe) {
  launch(builtIn("draw"), stream_, 4096, 256, tensor, recipe);
  driver().synchronize();
}

/// A fill evicts neither the lines that a kernel has marked as persisting, nor the share set aside for them.
void DeviceClock::releasePersistingLines() {
  size_t reserved = 0;
  const bool isReleased = driver().resetPersistingLines.attempt() &&
                          driver().limitGet.attempt(&reserved, CU_LIMIT_PERSISTING_L2_CACHE_SIZE) &&
                          (reserved == 0 || driver().limitSet.attempt(CU_LIMIT_PERSISTING_L2_CACHE_SIZE, 0));
  linesMayPersist_ = linesMayPersist_ || !isReleased;
}

void DeviceClock::start(kitimer_flush flush) {
  const auto fill = [&] { driver().fillWords(flushBuffer_->address(), 42, flushBytes_ / 4, stream_); };
  driver().synchronize();
  if (flush == KITIMER_FLUSH_FIRST && flushBytes_ > 0) {
    if (persistingBytes_ > 0) releasePersistingLines();
    // The fill is ahead of the start event in the stream, so it is not timed. Nothing waits for it, so the
    // call's first launch is queued by the time that it ends.
    fill();
  }
  start_.record(stream_);
  if (flush == KITIMER_FLUSH_TIMED && flushBytes_ > 0) fill();
  Clock::start(flush);
}

kitimer_trial DeviceClock::stop() {
  const double hostNs = Clock::stop().host_ns;
  stop_.record(stream_);
  driver().synchronize();
  // The sync waited for every stream, and the stop event only for ours.
  idle_.record(stream_);
  idle_.wait();
  return {stop_.nanosecondsSince(start_), hostNs, idle_.nanosecondsSince(stop_), linesMayPersist_ ? 1 : 0};
}

}  // namespace ki::timer
