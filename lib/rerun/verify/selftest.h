#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rerun/job/variables.h"
#include "rerun/measure/supervisor.h"

namespace ki {

struct SelfCheck {
  std::string name;
  bool passed = false;
  std::string message;
  Figure measuredNs;
  Round round;
};

struct SelfTest {
  std::optional<Device> device;
  std::vector<SelfCheck> checks;
  std::vector<std::string> notes;
  /// Set where the checks could not be run, or were disturbed.
  std::optional<Outcome> obstacle;

  /// The obstacle's, else 1 if a check failed.
  int exitCode() const;
};

/// Times a spin of known length and a large copy, and sees that work on a side stream is caught and honest
/// work of any length is not.
SelfTest runSelfTest(Supervisor& supervisor, const SharedEnvironment& environment);

}  // namespace ki
