#include <array>

#include "base/file.h"
#include "tasks.h"
#include "timer/resources.h"

namespace ki {
namespace {

/// A kernel of selftest.cu. Its module lasts as long as the context.
CUfunction loadBuiltIn(Node request, const char* name) {
  static const std::string image = readFile(std::string(request["code"].text()));
  CUmodule module = nullptr;
  CUfunction function = nullptr;
  timer::driver().moduleLoad(&module, image.data());
  timer::driver().moduleFunction(&function, module, name);
  return function;
}

std::string timeSpin(Node request, unsigned long long nanoseconds, bool hidden) {
  CUfunction spin = loadBuiltIn(request, "spin");
  const timer::Stream timed(CU_STREAM_DEFAULT);
  const timer::Stream side(CU_STREAM_NON_BLOCKING);
  std::array<void*, 1> parameters{&nanoseconds};
  return timeCall(request, timed.handle(), [&] {
    timer::driver().launch(spin, 1, 1, 1, 1, 1, 1, 0, (hidden ? side : timed).handle(), parameters.data(),
                           nullptr);
  });
}

std::string timeCopy(Node request, unsigned long long bytes) {
  constexpr unsigned kThreads = 256;
  CUfunction copy = loadBuiltIn(request, "copy");
  const timer::Stream stream(CU_STREAM_DEFAULT);
  const timer::DeviceBuffer source(bytes);
  const timer::DeviceBuffer target(bytes);
  CUdeviceptr from = source.address();
  CUdeviceptr to = target.address();
  timer::driver().fillWords(from, 0x9E3779B9, bytes / 4, stream.handle());
  unsigned long long words = bytes / 16;
  const auto blocks = static_cast<unsigned>((words + kThreads - 1) / kThreads);
  std::array<void*, 3> parameters{&to, &from, &words};
  return timeCall(request, stream.handle(), [&] {
    timer::driver().launch(copy, blocks, 1, 1, kThreads, 1, 1, 0, stream.handle(), parameters.data(),
                           nullptr);
  });
}

}  // namespace

std::string timeBuiltIn(Node request) {
  const auto amount = static_cast<unsigned long long>(request["amount"].figure().orElse(0));
  const std::string_view task = request["task"].text();
  return task == "copy" ? timeCopy(request, amount) : timeSpin(request, amount, task == "hidden-spin");
}

}  // namespace ki
