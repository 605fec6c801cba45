#include "rerun/measure/stop_signal.h"

#include <fmt/format.h>

#include <csignal>

namespace ki {
namespace {

volatile std::sig_atomic_t wasInterrupted = 0;

}  // namespace

void catchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { wasInterrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    ::sigaction(number, nullptr, &before);
    if (number != SIGHUP || before.sa_handler != SIG_IGN)
      ::sigaction(number, &action, nullptr);  // For nohup.
  }
}

std::optional<Outcome> StopSignal::raised() const {
  if (wasInterrupted != 0) return Outcome::because(Reason::interrupted, "kiverify was interrupted");
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  if (spent.count() < budgetSeconds_) return {};
  return Outcome::because(Reason::budget, fmt::format("the budget of {:g} s ran out", budgetSeconds_));
}

}  // namespace ki
