#pragma once

#include <chrono>
#include <optional>

#include "rerun/verdict/outcome.h"

namespace ki {

/// From now on Ctrl-C, SIGTERM and SIGHUP end the measuring and keep its results. A second one kills.
void catchInterrupts();

/// Says when to stop measuring: after an interrupt, or once the budget is spent.
class StopSignal {
 public:
  explicit StopSignal(double budgetSeconds) : budgetSeconds_(budgetSeconds) {}

  /// The outcome of any run that is not finished by now. Once there is one, there always is.
  std::optional<Outcome> raised() const;

 private:
  double budgetSeconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace ki
