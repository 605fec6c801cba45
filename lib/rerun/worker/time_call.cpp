#include "base/error.h"
#include "rerun/worker/tasks.h"
#include "timer/kitimer.h"

namespace ki {
namespace {

/// Carries an exception across the timer's C interface.
struct GuardedCall {
  template <bool kIsTimed>
  static int invoke(void* user) {
    auto& self = *static_cast<GuardedCall*>(user);
    try {
      kIsTimed ? self.call() : self.beforeTrial();
      return KITIMER_DONE;
    } catch (...) {
      self.failure = std::current_exception();
      return 0;
    }
  }

  const std::function<void()>& call;
  const std::function<void()>& beforeTrial;
  std::exception_ptr failure;
};

}  // namespace

std::string timeCall(Node request, CUstream stream, const std::function<void()>& call,
                     const std::function<void()>& beforeTrial) {
  GuardedCall guarded{call, beforeTrial};
  const auto number = [&](std::string_view key) { return request["timing"][key].figure().orElse(0); };
  const kitimer_request round{.device = static_cast<int32_t>(request["device"].figure().orElse(0)),
                              .warmups = static_cast<int32_t>(number("warmups")),
                              .warmup_ns = number("warmupNs"),
                              .discarded = static_cast<int32_t>(number("discarded")),
                              .trials = static_cast<int32_t>(number("trials")),
                              .flush_bytes = static_cast<uint64_t>(number("flushBytes")),
                              .stream = stream,
                              .call = GuardedCall::invoke<true>,
                              .user = &guarded};
  const kitimer_options options{.before_trial = beforeTrial ? GuardedCall::invoke<false> : nullptr,
                                .watch_clocks = request["timing"]["watchClocks"].isTrue() ? 1 : 0};
  const char* measurement = kitimer_measure_with(&round, &options);
  if (guarded.failure) std::rethrow_exception(guarded.failure);
  if (measurement == nullptr) throw Error("{}", kitimer_error());
  return measurement;
}

}  // namespace ki
