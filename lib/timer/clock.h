#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <string>

#include "timer/kitimer.h"
#include "timer/resources.h"
#include "timer/values.h"

namespace ki::timer {

/// Times one call after another, and draws their inputs. This one uses the host's clock and memory.
class Clock : Pinned {
 public:
  virtual ~Clock() = default;
  /// Sets the stream of the calls, and the size of the buffer whose fill flushes the L2 cache.
  virtual void aim(CUstream /*stream*/, uint64_t /*flushBytes*/) {}
  virtual void draw(CUdeviceptr tensor, const Recipe& recipe);
  /// The call comes between these two.
  virtual void start(kitimer_flush flush);
  virtual kitimer_trial stop();

 private:
  std::chrono::steady_clock::time_point start_;
};

/// Uses events in the device's primary context, which it makes current.
class DeviceClock : public Clock {
 public:
  /// `kernels` is the path of builtin.fatbin.
  DeviceClock(CUdevice device, std::string kernels);
  void aim(CUstream stream, uint64_t flushBytes) override;
  void draw(CUdeviceptr tensor, const Recipe& recipe) override;
  void start(kitimer_flush flush) override;
  kitimer_trial stop() override;

  CUfunction builtIn(const char* name);
  template <typename... Arguments>
  static void launch(CUfunction kernel, CUstream stream, unsigned blocks, unsigned threads,
                     Arguments... arguments) {
    std::array<void*, sizeof...(Arguments) + 1> parameters{&arguments...};
    driver().launch(kernel, blocks, 1, 1, threads, 1, 1, 0, stream,
                    sizeof...(Arguments) == 0 ? nullptr : parameters.data(), nullptr);
  }

 private:
  void releasePersistingLines();

  PrimaryContext context_;
  std::string kernels_;
  CUmodule module_ = nullptr;
  CUstream stream_ = nullptr;
  uint64_t flushBytes_ = 0;
  std::unique_ptr<DeviceBuffer> flushBuffer_;
  int persistingBytes_ = 0;
  bool linesMayPersist_ = false;
  Event start_;
  Event stop_;
  Event idle_;
};

}  // namespace ki::timer
