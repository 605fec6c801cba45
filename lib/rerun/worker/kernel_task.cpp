#include <kiverify_cuda.h>

#include <algorithm>
#include <deque>

#include "base/error.h"
#include "rerun/measure/workload.h"
#include "rerun/worker/device_tensor.h"
#include "rerun/worker/tasks.h"
#include "timer/resources.h"

namespace ki {
namespace {

uint64_t renewalsOf(const TensorSpec& tensor, Node request) {
  const Node timing = request["timing"];
  const bool isOutput =
      std::ranges::any_of(request["outputs"].items(), [&](Node name) { return name.text() == tensor.name; });
  if (isOutput || !timing["newInputs"].isTrue()) return 0;
  return static_cast<uint64_t>(timing["discarded"].figure().orElse(0) + timing["trials"].figure().orElse(0));
}

}  // namespace

std::string timeKernel(Node request) {
  const timer::SharedLibrary library(std::string(request["code"].text()).c_str());
  if (!library) throw Error("cannot load the compiled kernel: {}", library.failure());
  const std::string symbol(request["symbol"].text());
  const auto launch = library.find<decltype(&kiverify_launch)>({symbol.c_str()});
  if (launch == nullptr) throw Error("the source defines no extern \"C\" function named {}", symbol);

  const WorkloadData workload = readWorkloadData(request["workload"]);
  std::deque<DeviceTensor> storage;
  std::vector<kiverify_tensor> tensors;
  std::vector<kiverify_scalar> scalars;
  tensors.reserve(workload.tensors.size());
  scalars.reserve(workload.scalars.size());
  for (const TensorSpec& spec : workload.tensors) {
    tensors.push_back(storage.emplace_back(spec, renewalsOf(spec, request)).view());
  }
  for (const ScalarSpec& spec : workload.scalars) {
    scalars.push_back({spec.name.c_str(), spec.dtype.c_str(), spec.value});
  }

  // A blocking stream: a launch on the default stream, an easy slip, is then still between the events.
  const timer::Stream stream(CU_STREAM_DEFAULT);
  const kiverify_arguments arguments{KIVERIFY_CUDA_VERSION, tensors.size(), tensors.data(),
                                     scalars.size(),        scalars.data(), stream.handle()};
  const auto call = [&] {
    if (const int status = launch(&arguments); status != 0) throw Error("{} returned {}", symbol, status);
  };
  return timeCall(request, stream.handle(), call, [&] {
    for (DeviceTensor& tensor : storage) tensor.renew(stream.handle());
  });
}

}  // namespace ki
