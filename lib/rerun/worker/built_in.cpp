#include "rerun/worker/built_in.h"

namespace ki {

std::function<void()> builtInCall(timer::DeviceClock& clock, CUstream stream, std::string_view name,
                                  unsigned long long amount) {
  using timer::DeviceClock;
  constexpr unsigned kThreads = 256;
  if (name == "launch") {
    return [stream, empty = clock.builtIn("empty")] {
      for (int i = 0; i < 32; ++i) DeviceClock::launch(empty, stream, 1, 1);
    };
  }
  if (name == "compute") {
    return [stream, compute = clock.builtIn("compute"), sink = std::make_shared<timer::DeviceBuffer>(4)] {
      DeviceClock::launch(compute, stream, 4096, kThreads, sink->address(), 0.5F, 4096U);
    };
  }
  if (name == "bandwidth") {
    CUfunction copy = clock.builtIn("copy");
    const auto source = std::make_shared<timer::DeviceBuffer>(amount);
    timer::driver().fillWords(source->address(), 0x9E3779B9, amount / 4, stream);
    return [=, target = std::make_shared<timer::DeviceBuffer>(amount), words = amount / 16] {
      DeviceClock::launch(copy, stream, static_cast<unsigned>((words + kThreads - 1) / kThreads), kThreads,
                          target->address(), source->address(), words);
    };
  }
  return [=, spin = clock.builtIn("spin"), side = std::make_shared<timer::Stream>(CU_STREAM_NON_BLOCKING),
          isHidden = name == "hidden-spin"] {
    DeviceClock::launch(spin, isHidden ? side->handle() : stream, 1, 1, amount);
  };
}

}  // namespace ki
