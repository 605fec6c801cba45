#include "base/error.h"
#include "tasks.h"
#include "timer/kitimer.h"

namespace ki {
namespace {

/// Carries an exception across the timer's C interface.
struct GuardedCall {
  static int invoke(void* user) {
    auto& self = *static_cast<GuardedCall*>(user);
    try {
      self.call();
      return KITIMER_DONE;
    } catch (...) {
      self.failure = std::current_exception();
      return 0;
    }
  }

  const std::function<void()>& call;
  std::exception_ptr failure;
};

}  // namespace

std::string timeCall(Node request, CUstream stream, const std::function<void()>& call) {
  GuardedCall guarded{call};
  const auto number = [&](std::string_view key) { return request["timing"][key].figure().orElse(0); };
  const kitimer_request round{.device = static_cast<int32_t>(request["device"].figure().orElse(0)),
                              .warmups = static_cast<int32_t>(number("warmups")),
                              .warmup_ns = number("warmupNs"),
                              .discarded = static_cast<int32_t>(number("discarded")),
                              .trials = static_cast<int32_t>(number("trials")),
                              .flush_bytes = static_cast<uint64_t>(number("flushBytes")),
                              .stream = stream,
                              .call = GuardedCall::invoke,
                              .user = &guarded};
  const char* measurement = kitimer_measure(&round);
  if (guarded.failure) std::rethrow_exception(guarded.failure);
  if (measurement == nullptr) throw Error("{}", kitimer_error());
  return measurement;
}

}  // namespace ki
