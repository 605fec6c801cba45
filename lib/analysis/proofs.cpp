#include "analysis/proofs.h"

#include "model/vocabulary.h"

namespace ki {
namespace {

OrObstacle<> requiring(bool has, std::string_view what) {
  return has ? OrObstacle<>() : tl::unexpected(std::string(what));
}

OrObstacle<> checkOutputs(const Run& run) {
  const Workload* workload = run.workload();
  const bool asked = workload != nullptr && !waivesOutputs(run);
  if (run.comparator.empty() || run.comparator == kNoComparator) return obstacle("a check of its outputs");
  if (asked && run.comparator != workload->comparator) {
    return obstacle("a check of its outputs with {}, as the workload asks, rather than {}",
                    workload->comparator, run.comparator);
  }
  if (workload == nullptr || run.matchedRatio) return {};
  if (workload->requiredMatchedRatio) return obstacle("the matchedRatio that the workload requires");
  // An element may pass by either limit, so one largest error within its limit covers them all.
  const bool exact =
      workload->comparator.view().starts_with("exact") || workload->comparator.view().starts_with("bitwise");
  const bool limited = exact || workload->maxAbsoluteError || workload->maxRelativeError;
  const bool within = *run.absoluteError <= workload->maxAbsoluteError.orElse(0) ||
                      *run.relativeError <= *workload->maxRelativeError;
  return requiring(!limited || within, "a matchedRatio, since no error that it states is within its limit");
}

}  // namespace

std::string_view nameOf(Proof proof) {
  constexpr std::array<std::string_view, kProofs.size()> kNames = {"outputs", "raw-samples", "source",
                                                                   "host"};
  return kNames.at(static_cast<size_t>(proof));
}

std::optional<Proof> findProof(std::string_view name) {
  for (const Proof proof : kProofs) {
    if (nameOf(proof) == name) return proof;
  }
  return {};
}

OrObstacle<> checkProof(const Run& run, Proof proof) {
  if (proof == Proof::outputs) return checkOutputs(run);
  if (proof == Proof::rawSamples) return requiring(run.hasRawSamples, "raw samples");
  if (proof == Proof::host) return requiring(!run.host.empty(), "a host label");
  if (run.isCodeAbsent)
    return obstacle("its code, which is neither in the repository nor at a pinned commit");
  return requiring(run.implementation() != nullptr && run.implementation()->hasSource,
                   "a content digest or commit of its code");
}

bool waivesOutputs(const Run& run) {
  return run.workload() != nullptr && run.workload()->comparator == kNoComparator;
}

}  // namespace ki
