// The native worker: describes or surveys the device, or times a compiled kernel or built-in ones.
// lib/rerun/measure/request.h describes its request and its reply.

#include <fcntl.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>

#include <unistd.h>
#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "rerun/measure/request.h"
#include "rerun/measure/tensor_data.h"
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
  if (task == "kernel") return timeKernel(request, reply);
  if (task != "calibrate") {
    reply.key("measurement").raw(timeBuiltIn(request));
    return;
  }
  reply.key("kernels").beginArray();
  for (const std::string& measurement : timeCalibration(request)) {
    reply.beginObject().key("measurement").raw(measurement).end();
  }
}

/// For the PyTorch worker: the bytes of the workload's tensor `name` under `seed`, on standard output.
void writeValues(Node order) {
  const std::string_view name = order["name"].text();
  const TensorSpec tensor = reseeded(readTensorSpec(name, order["workload"]["tensors"][name]),
                                     static_cast<uint64_t>(*order["seed"].figure()));
  generateTensor(tensor, storageBytes(tensor),
                 [](std::string_view block) { writeAll(STDOUT_FILENO, block, "the tensor"); });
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

int main(int argc, char** argv) {
  try {
    const bool makesValues = argc == 2 && std::string_view(argv[1]) == "values";
    if (!makesValues && ::fcntl(ki::kChannelDescriptor, F_SETFD, FD_CLOEXEC) != 0) {
      throw ki::Error("this program is a part of kiverify, which starts it");
    }
    ki::Tree tree;
    const ki::Node request =
        ki::parseTrustedJson(std::string(std::istreambuf_iterator<char>(std::cin), {}), tree);
    makesValues ? ki::writeValues(request)
                : ki::writeAll(ki::kChannelDescriptor, ki::serve(request), "the reply");
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}
