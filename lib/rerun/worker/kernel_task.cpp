#include <kiverify_cuda.h>

#include "base/error.h"
#include "rerun/worker/kernel_watch.h"
#include "rerun/worker/tasks.h"
#include "timer/resources.h"

namespace ki {

void timeKernel(Node request, JsonWriter& reply) {
  const timer::SharedLibrary library(std::string(request["code"].text()).c_str());
  if (!library) throw Error("cannot load the compiled kernel: {}", library.failure());
  const std::string symbol(request["symbol"].text());
  const auto launch = library.find<decltype(&kiverify_launch)>({symbol.c_str()});
  if (launch == nullptr) throw Error("the source defines no extern \"C\" function named {}", symbol);

  KernelTensors tensors(request);
  const WorkloadData workload = readWorkloadData(request["workload"]);
  std::vector<kiverify_scalar> scalars;
  scalars.reserve(workload.scalars.size());
  for (const ScalarSpec& spec : workload.scalars) {
    scalars.push_back({spec.name.c_str(), spec.dtype.c_str(), spec.value});
  }

  // A blocking stream: a launch on the default stream, an easy slip, is then still between the events.
  const timer::Stream stream(CU_STREAM_DEFAULT);
  const kiverify_arguments arguments{KIVERIFY_CUDA_VERSION, tensors.views().size(), tensors.views().data(),
                                     scalars.size(),        scalars.data(),         stream.handle()};
  const auto call = [&] {
    if (const int status = launch(&arguments); status != 0) throw Error("{} returned {}", symbol, status);
  };
  std::optional<KernelWatch> watch;
  if (request["audit"]) watch.emplace(request, tensors);
  const auto beforeTrial = [&] {
    if (watch && watch->beforeTrial()) return;
    for (const auto& tensor : tensors.all()) tensor->renew(stream.handle());
  };
  const auto afterTrial = [&] {
    if (watch) watch->afterTrial();
  };
  reply.key("measurement").raw(timeCall(request, stream.handle(), call, {beforeTrial, afterTrial}));
  if (watch) reply.key("calls").raw(watch->finish());
}

}  // namespace ki
