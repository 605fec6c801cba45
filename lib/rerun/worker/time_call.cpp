#include "base/error.h"
#include "rerun/worker/tasks.h"
#include "timer/kitimer.h"

namespace ki {
namespace {

/// Carries an exception across the timer's C interface.
struct GuardedCall {
  template <size_t kWhich>
  static int invoke(void* user) {
    auto& self = *static_cast<GuardedCall*>(user);
    try {
      if (self.functions[kWhich]) self.functions[kWhich]();
      return KITIMER_DONE;
    } catch (...) {
      self.failure = std::current_exception();
      return 0;
    }
  }

  /// The timed call, and the hooks before and after a trial.
  std::array<std::function<void()>, 3> functions;
  std::exception_ptr failure;
};

}  // namespace

std::string timeCall(Node request, CUstream stream, const std::function<void()>& call,
                     const TrialHooks& hooks) {
  GuardedCall guarded{{call, hooks.before, hooks.after}};
  const auto number = [&](std::string_view key) { return request["timing"][key].figure().orElse(0); };
  const kitimer_request round{.device = static_cast<int32_t>(request["device"].figure().orElse(0)),
                              .warmups = static_cast<int32_t>(number("warmups")),
                              .warmup_ns = number("warmupNs"),
                              .discarded = static_cast<int32_t>(number("discarded")),
                              .trials = static_cast<int32_t>(number("trials")),
                              .flush_bytes = static_cast<uint64_t>(number("flushBytes")),
                              .stream = stream,
                              .call = GuardedCall::invoke<0>,
                              .user = &guarded};
  const kitimer_options options{.before_trial = GuardedCall::invoke<1>,
                                .watch_clocks = request["timing"]["watchClocks"].isTrue() ? 1 : 0,
                                .after_trial = GuardedCall::invoke<2>};
  const char* measurement = kitimer_measure_with(&round, &options);
  if (guarded.failure) std::rethrow_exception(guarded.failure);
  if (measurement == nullptr) throw Error("{}", kitimer_error());
  return measurement;
}

}  // namespace ki
