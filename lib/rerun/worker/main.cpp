// The native worker: describes the device, or calls a compiled kernel or built-in ones.
// lib/rerun/measure/session.h describes its requests, and lib/rerun/launch/child.h its channel.

#include <fcntl.h>
#include <sys/socket.h>

#include <cstdio>
#include <filesystem>
#include <optional>

#include "base/error.h"
#include "base/file.h"
#include "document/json.h"
#include "rerun/worker/built_in.h"
#include "rerun/worker/kernel.h"

namespace ki {
namespace {

constexpr int kChannel = 3;

std::optional<std::string> receiveRequest() {
  uint32_t length = 0;
  if (::recv(kChannel, &length, sizeof length, MSG_WAITALL) != sizeof length) return {};
  std::string request(length, '\0');
  if (::recv(kChannel, request.data(), length, MSG_WAITALL) != length) return {};
  return request;
}

void sendAnswer(const std::string& answer) {
  const auto length = static_cast<uint32_t>(answer.size());
  writeAll(kChannel, std::string(reinterpret_cast<const char*>(&length), sizeof length) + answer,
           "the answer");
}

std::string describeDevice(int ordinal) try {
  using timer::driver;
  const CUdevice device = timer::openDevice(ordinal);
  std::array<char, 256> name{};
  driver().deviceName(name.data(), name.size() - 1, device);
  std::array<int, 4> values{};
  auto& [major, minor, kilohertz, bits] = values;
  driver().deviceAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  driver().deviceAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
  driver().deviceAttribute.attempt(&kilohertz, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, device);
  driver().deviceAttribute.attempt(&bits, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, device);
  size_t memoryBytes = 0;
  driver().deviceMemory(&memoryBytes, device);
  JsonWriter json;
  json.beginObject().key("name").string(name.data()).key("uuid").string(timer::uuidOf(device));
  json.key("architecture").string(fmt::format("sm_{}{}", major, minor)).key("memoryBytes").count(memoryBytes);
  // Two transfers a cycle.
  return json.key("peakBytesPerSecond").number(2.0 * kilohertz * 1000 * bits / 8).finish();
} catch (const std::runtime_error& error) {
  return JsonWriter().beginObject().key("obstacle").string(error.what()).finish();
}

class NativeWorker {
 public:
  std::string answer(std::string_view text) {
    tree_.clear();
    const Node request = parseTrustedJson(text, tree_);
    const std::string_view operation = request["op"].text();
    if (operation == "call") return call(request);
    if (operation == "read") return kernel_->read(request);
    if (operation == "draw") return kernel_->draw(request);
    if (operation == "look") return kernel_->look();
    if (operation == "describe") return describeDevice(static_cast<int>(*request["device"].figure()));
    if (operation == "start") return start(request);
    if (operation == "pose") kernel_.emplace(*clock_, stream_->handle(), text);
    if (operation == "load") load(request);
    return "{}";
  }

 private:
  std::string start(Node request) {
    const CUdevice device = timer::openDevice(static_cast<int>(*request["device"].figure()));
    clock_.emplace(device,
                   std::filesystem::read_symlink("/proc/self/exe").replace_filename("builtin.fatbin"));
    // A blocking stream: a launch on the default stream, an easy slip, is then still between the events.
    stream_.emplace(CU_STREAM_DEFAULT);
    clock_->aim(stream_->handle(), static_cast<uint64_t>(*request["flushBytes"].figure()));
    return JsonWriter().beginObject().key("uuid").string(timer::uuidOf(device)).finish();
  }

  void load(Node request) {
    const auto whole = [&](std::string_view key) { return static_cast<uint64_t>(*request[key].figure()); };
    call_ = kernel_ ? kernel_->load(request)
                    : builtInCall(*clock_, stream_->handle(), request["symbol"].text(), whole("amount"));
    clock_->aim(stream_->handle(), whole("flushBytes"));
  }

  std::string call(Node request) {
    const bool isEmpty = request["isEmpty"].isTrue();
    clock_->start(static_cast<kitimer_flush>(static_cast<int>(*request["flush"].figure())));
    if (!isEmpty) call_();
    const kitimer_trial trial = clock_->stop();
    JsonWriter json;
    json.beginObject().key("sampleNs").number(trial.sample_ns).key("hostNs").number(trial.host_ns);
    return json.key("gapNs")
        .number(trial.gap_ns)
        .key("linesMayPersist")
        .boolean(trial.lines_may_persist != 0)
        .finish();
  }

  Tree tree_;
  std::optional<timer::DeviceClock> clock_;
  std::optional<timer::Stream> stream_;
  std::optional<Kernel> kernel_;
  std::function<void()> call_;
};

void serve() {
  NativeWorker worker;
  try {
    while (const std::optional<std::string> request = receiveRequest())
      sendAnswer("=" + worker.answer(*request));
  } catch (const std::exception& error) {
    sendAnswer(fmt::format("!{}", error.what()));
    std::fflush(nullptr);
    // Nothing is released, since the context may be broken.
    std::_Exit(EXIT_FAILURE);
  }
}

}  // namespace
}  // namespace ki

int main() {
  try {
    if (::fcntl(ki::kChannel, F_SETFD, FD_CLOEXEC) != 0)
      throw ki::Error("this program is a part of kiverify, which starts it");
    ki::serve();
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}
