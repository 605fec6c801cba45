// The native worker: describes or surveys the device, or times a compiled kernel or built-in ones.
// lib/rerun/measure/request.h describes its request and its reply.

#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "rerun/measure/request.h"
#include "rerun/worker/tasks.h"
#include "timer/kitimer.h"
#include "timer/resources.h"

namespace ki {
namespace {

void describeDevice(int device, JsonWriter& reply) {
  if (const char* description = kitimer_describe(device)) {
    reply.key("device").raw(description);
  } else {
    reply.key("refusal").string("no-gpu").key("message").string(kitimer_error());
  }
}

void measure(Node request, int device, JsonWriter& reply) {
  // Never released: a kernel's own CUDA runtime uses the context until the process ends.
  static const auto* const context = new timer::PrimaryContext(timer::openDevice(device));
  static_cast<void>(context);
  const std::string_view task = request["task"].text();
  if (task != "calibrate") {
    reply.key("measurement").raw(task == "kernel" ? timeKernel(request) : timeBuiltIn(request));
    return;
  }
  reply.key("kernels").beginArray();
  for (const std::string& measurement : timeCalibration(request)) {
    reply.beginObject().key("measurement").raw(measurement).end();
  }
}

std::string serve(Node request) {
  JsonWriter reply;
  reply.beginObject().key("version").count(kWorkerProtocolVersion);
  const std::string_view task = request["task"].text();
  const auto device = static_cast<int>(request["device"].figure().orElse(0));
  if (task == "describe") {
    describeDevice(device, reply);
  } else if (task == "survey") {
    const char* found = kitimer_survey(std::string(request["uuid"].text()).c_str());
    if (found == nullptr) throw Error("{}", kitimer_error());
    reply.key("survey").raw(found);
  } else {
    measure(request, device, reply);
  }
  return reply.finish();
}

}  // namespace
}  // namespace ki

int main() {
  try {
    if (::fcntl(ki::kChannelDescriptor, F_SETFD, FD_CLOEXEC) != 0) {
      throw ki::Error("this program is a part of kiverify, which starts it");
    }
    ki::Tree tree;
    const ki::Node request =
        ki::parseTrustedJson(std::string(std::istreambuf_iterator<char>(std::cin), {}), tree);
    ki::writeAll(ki::kChannelDescriptor, ki::serve(request), "the reply");
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}
