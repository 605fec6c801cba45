#pragma once

#include "timer/driver.h"

namespace ki::timer {

/// What the driver hands out stays with its one owner. Releasing it fails only in a context that is
/// already broken, and the call that broke it has reported that.
struct Pinned {
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

/// Makes the device's primary context current. PyTorch and a kernel's own CUDA runtime use it until the
/// process ends, so it is never released.
struct PrimaryContext : Pinned {
  explicit PrimaryContext(CUdevice device) {
    CUcontext context = nullptr;
    driver().contextRetain(&context, device);
    driver().contextSet(context);
  }
};

class Event : Pinned {
 public:
  Event() { driver().eventCreate(&event_, CU_EVENT_DEFAULT); }
  ~Event() { driver().eventDestroy.attempt(event_); }

  void record(CUstream stream) const { driver().eventRecord(event_, stream); }
  void wait() const { driver().eventSynchronize(event_); }

  /// Both events must have happened.
  double nanosecondsSince(const Event& earlier) const {
    float milliseconds = 0;
    driver().eventElapsed(&milliseconds, earlier.event_, event_);
    return static_cast<double>(milliseconds) * 1e6;
  }

 private:
  CUevent event_ = nullptr;
};

class Stream : Pinned {
 public:
  explicit Stream(CUstream_flags flags) { driver().streamCreate(&stream_, flags); }
  ~Stream() { driver().streamDestroy.attempt(stream_); }

  CUstream handle() const { return stream_; }

 private:
  CUstream stream_ = nullptr;
};

class DeviceBuffer : Pinned {
 public:
  /// The driver refuses 0 bytes, so such a buffer has the address 0.
  explicit DeviceBuffer(size_t bytes) {
    if (bytes > 0) driver().allocate(&address_, bytes);
  }
  ~DeviceBuffer() {
    if (address_ != 0) driver().release.attempt(address_);
  }

  CUdeviceptr address() const { return address_; }

 private:
  CUdeviceptr address_ = 0;
};

}  // namespace ki::timer
