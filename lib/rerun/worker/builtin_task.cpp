#include <array>

#include "base/file.h"
#include "rerun/worker/tasks.h"
#include "timer/resources.h"

namespace ki {
namespace {

constexpr unsigned kThreads = 256;

/// A kernel of builtin.cu. Its module lasts as long as the context.
class BuiltIn {
 public:
  BuiltIn(Node request, const char* name) {
    static const std::string image = readFile(std::string(request["code"].text()));
    CUmodule module = nullptr;
    timer::driver().moduleLoad(&module, image.data());
    timer::driver().moduleFunction(&function_, module, name);
  }

  template <typename... Arguments>
  void launch(const timer::Stream& stream, unsigned blocks, unsigned threads, Arguments... arguments) const {
    std::array<void*, sizeof...(Arguments) + 1> parameters{&arguments...};
    timer::driver().launch(function_, blocks, 1, 1, threads, 1, 1, 0, stream.handle(),
                           sizeof...(Arguments) == 0 ? nullptr : parameters.data(), nullptr);
  }

 private:
  CUfunction function_ = nullptr;
};

std::string timeSpin(Node request, unsigned long long nanoseconds, bool hidden) {
  const BuiltIn spin(request, "spin");
  const timer::Stream timed(CU_STREAM_DEFAULT);
  const timer::Stream side(CU_STREAM_NON_BLOCKING);
  return timeCall(request, timed.handle(), [&] { spin.launch(hidden ? side : timed, 1, 1, nanoseconds); });
}

std::string timeCopy(Node request, unsigned long long bytes) {
  const BuiltIn copy(request, "copy");
  const timer::Stream stream(CU_STREAM_DEFAULT);
  const timer::DeviceBuffer source(bytes);
  const timer::DeviceBuffer target(bytes);
  timer::driver().fillWords(source.address(), 0x9E3779B9, bytes / 4, stream.handle());
  const unsigned long long words = bytes / 16;
  const auto blocks = static_cast<unsigned>((words + kThreads - 1) / kThreads);
  return timeCall(request, stream.handle(),
                  [&] { copy.launch(stream, blocks, kThreads, target.address(), source.address(), words); });
}

std::string timeLaunches(Node request, int count) {
  const BuiltIn empty(request, "empty");
  const timer::Stream stream(CU_STREAM_DEFAULT);
  return timeCall(request, stream.handle(), [&] {
    for (int i = 0; i < count; ++i) empty.launch(stream, 1, 1);
  });
}

std::string timeArithmetic(Node request, unsigned blocks, unsigned steps) {
  const BuiltIn compute(request, "compute");
  const timer::Stream stream(CU_STREAM_DEFAULT);
  const timer::DeviceBuffer sink(sizeof(float));
  return timeCall(request, stream.handle(),
                  [&] { compute.launch(stream, blocks, kThreads, sink.address(), 0.5F, steps); });
}

}  // namespace

std::string timeBuiltIn(Node request) {
  const auto amount = static_cast<unsigned long long>(request["amount"].figure().orElse(0));
  const std::string_view task = request["task"].text();
  return task == "copy" ? timeCopy(request, amount) : timeSpin(request, amount, task == "hidden-spin");
}

std::array<std::string, 3> timeCalibration(Node request) {
  return {timeLaunches(request, 32), timeCopy(request, 256U << 20U), timeArithmetic(request, 4096, 4096)};
}

}  // namespace ki
