#include "rerun/outcome.h"

#include <array>

namespace ki {

std::string_view nameOf(Verdict verdict) {
  constexpr std::array kNames{"ready", "recorded", "reproduced", "not-reproduced", "inconclusive", "refused"};
  return kNames.at(static_cast<size_t>(verdict));
}

std::string_view nameOf(Reason reason) {
  constexpr std::array kNames{"",
                              "slower",
                              "faster",
                              "undecided",
                              "launch-bound",
                              "imprecise-record",
                              "throttled",
                              "other-process",
                              "conditions-differ",
                              "unsteady-device",
                              "recompiled",
                              "budget",
                              "interrupted",
                              "cpu-rehearsal",
                              "shortened-run",
                              "invalid-record",
                              "no-runner",
                              "source-missing",
                              "source-mismatch",
                              "stale-source",
                              "no-gpu",
                              "hardware-mismatch",
                              "no-runtime",
                              "worker-failed",
                              "workload-mismatch",
                              "escaped-work"};
  static_assert(kNames.size() == static_cast<size_t>(Reason::escapedWork) + 1);
  return kNames.at(static_cast<size_t>(reason));
}

Outcome Outcome::because(Reason reason, std::string message, std::string log) {
  const Verdict verdict = reason >= Reason::invalidRecord ? Verdict::refused
                          : reason >= Reason::undecided   ? Verdict::inconclusive
                                                          : Verdict::notReproduced;
  return {verdict, reason, std::move(message), std::move(log)};
}

int exitCodeOf(Verdict verdict) {
  constexpr std::array kCodes{0, 0, 0, 1, 3, 4};
  return kCodes.at(static_cast<size_t>(verdict));
}

}  // namespace ki
