#include "rerun/verdict/outcome.h"

#include <array>

namespace ki {
namespace {

/// Without a default, a new reason gets a warning until it has its name and verdict here.
std::pair<std::string_view, Verdict> meaningOf(Reason reason) {
  switch (reason) {
    // clang-format off
    case Reason::slower: return {"slower", Verdict::notReproduced};
    case Reason::faster: return {"faster", Verdict::notReproduced};
    case Reason::undecided: return {"undecided", Verdict::inconclusive};
    case Reason::launchBound: return {"launch-bound", Verdict::inconclusive};
    case Reason::impreciseRecord: return {"imprecise-record", Verdict::inconclusive};
    case Reason::throttled: return {"throttled", Verdict::inconclusive};
    case Reason::otherProcess: return {"other-process", Verdict::inconclusive};
    case Reason::conditionsDiffer: return {"conditions-differ", Verdict::inconclusive};
    case Reason::unsteadyDevice: return {"unsteady-device", Verdict::inconclusive};
    case Reason::recompiled: return {"recompiled", Verdict::inconclusive};
    case Reason::budget: return {"budget", Verdict::inconclusive};
    case Reason::interrupted: return {"interrupted", Verdict::inconclusive};
    case Reason::cpuRehearsal: return {"cpu-rehearsal", Verdict::inconclusive};
    case Reason::shortenedRun: return {"shortened-run", Verdict::inconclusive};
    case Reason::unaudited: return {"unaudited", Verdict::inconclusive};
    case Reason::notSaved: return {"not-saved", Verdict::inconclusive};
    case Reason::clockMismatch: return {"clock-mismatch", Verdict::inconclusive};
    case Reason::noSandbox: return {"no-sandbox", Verdict::refused};
    case Reason::constantReference: return {"constant-reference", Verdict::refused};
    case Reason::invalidRecord: return {"invalid-record", Verdict::refused};
    case Reason::noRunner: return {"no-runner", Verdict::refused};
    case Reason::sourceMissing: return {"source-missing", Verdict::refused};
    case Reason::sourceMismatch: return {"source-mismatch", Verdict::refused};
    case Reason::staleSource: return {"stale-source", Verdict::refused};
    case Reason::noGpu: return {"no-gpu", Verdict::refused};
    case Reason::hardwareMismatch: return {"hardware-mismatch", Verdict::refused};
    case Reason::noRuntime: return {"no-runtime", Verdict::refused};
    case Reason::workerFailed: return {"worker-failed", Verdict::refused};
    case Reason::workloadMismatch: return {"workload-mismatch", Verdict::refused};
    case Reason::escapedWork: return {"escaped-work", Verdict::refused};
    case Reason::otherHardware: return {"other-hardware", Verdict::inconclusive};
    case Reason::wrongOutput: return {"wrong-output", Verdict::notReproduced};
    case Reason::inputChanged: return {"input-changed", Verdict::notReproduced};
    case Reason::deferredWork: return {"deferred-work", Verdict::notReproduced};
    case Reason::cachedOutput: return {"cached-output", Verdict::inconclusive};
    case Reason::noReference: return {"no-reference", Verdict::refused};
    case Reason::isReference: return {"is-reference", Verdict::refused};
    case Reason::randomReference: return {"random-reference", Verdict::refused};
    case Reason::referenceFailed: return {"reference-failed", Verdict::refused};
    case Reason::none: break;
      // clang-format on
  }
  return {"", Verdict::ready};
}

}  // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr std::array kNames{"ready",          "passed",       "recorded", "reproduced",
                              "not-reproduced", "inconclusive", "refused"};
  return kNames.at(static_cast<size_t>(verdict));
}

std::string_view nameOf(Reason reason) {
  return meaningOf(reason).first;
}

Outcome Outcome::because(Reason reason, std::string message, std::string log) {
  return {meaningOf(reason).second, reason, std::move(message), std::move(log)};
}

Outcome Outcome::about(std::string_view run) const {
  return {verdict, reason, std::string(run) + ": " + message, log};
}

int exitCodeOf(Verdict verdict) {
  constexpr std::array kCodes{0, 0, 0, 0, 1, 3, 4};
  return kCodes.at(static_cast<size_t>(verdict));
}

}  // namespace ki
