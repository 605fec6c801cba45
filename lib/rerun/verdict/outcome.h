#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>

namespace ki {

/// `passed` is the success of --check, and `recorded` that of --record.
enum class Verdict : uint8_t { ready, passed, recorded, reproduced, notReproduced, inconclusive, refused };

inline constexpr std::array kVerdicts{Verdict::ready,      Verdict::passed,        Verdict::recorded,
                                      Verdict::reproduced, Verdict::notReproduced, Verdict::inconclusive,
                                      Verdict::refused};

/// outcome.cpp states the name and the verdict of each.
enum class Reason : uint8_t {
  none,
  slower,
  faster,
  undecided,
  launchBound,
  impreciseRecord,
  throttled,
  otherProcess,
  conditionsDiffer,
  unsteadyDevice,
  recompiled,
  budget,
  interrupted,
  cpuRehearsal,
  shortenedRun,
  unaudited,
  notSaved,
  clockMismatch,
  invalidRecord,
  noRunner,
  sourceMissing,
  sourceMismatch,
  staleSource,
  noGpu,
  hardwareMismatch,
  noRuntime,
  noSandbox,
  workerFailed,
  workloadMismatch,
  escapedWork,
  otherHardware,
  // Why an audit failed.
  wrongOutput,
  inputChanged,
  deferredWork,
  cachedOutput,
  // Why an audit compared no outputs.
  noReference,
  isReference,
  randomReference,
  constantReference,
  referenceFailed,
};

std::string_view nameOf(Verdict verdict);
std::string_view nameOf(Reason reason);

/// Where a run stands, and why.
struct Outcome {
  Verdict verdict = Verdict::ready;
  Reason reason = Reason::none;
  std::string message;
  /// The end of what a failed program wrote to standard error.
  std::string log;

  /// The outcome whose verdict goes with `reason`.
  static Outcome because(Reason reason, std::string message, std::string log = {});

  /// The same, for a Comparison that takes it from this run.
  Outcome about(std::string_view run) const;
};

/// A value, or the outcome that its absence gives the run.
template <typename Value>
using Expected = tl::expected<Value, Outcome>;

inline tl::unexpected<Outcome> failWith(Reason reason, std::string message, std::string log = {}) {
  return tl::unexpected(Outcome::because(reason, std::move(message), std::move(log)));
}

/// Whether a refusal came of running the record's code, and not of its manifests or of this machine.
inline bool isFaultOfCode(Reason reason) {
  return reason == Reason::workerFailed || reason == Reason::workloadMismatch ||
         reason == Reason::escapedWork || reason == Reason::referenceFailed;
}

/// 1 for `not-reproduced`, 3 for `inconclusive`, 4 for `refused`, else 0.
int exitCodeOf(Verdict verdict);

}  // namespace ki
