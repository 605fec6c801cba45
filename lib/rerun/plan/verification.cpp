#include "rerun/plan/verification.h"

#include <algorithm>

namespace ki {

const Round* Verification::firstRound() const {
  if (!rounds.empty()) return &rounds.front();
  return audit && audit->round ? &*audit->round : nullptr;
}

size_t countOf(const std::vector<Verification>& verifications, Verdict verdict) {
  return std::count_if(verifications.begin(), verifications.end(),
                       [&](const Verification& one) { return one.outcome.verdict == verdict; });
}

int exitCodeOf(const Verifications& all) {
  for (const Verdict verdict : {Verdict::notReproduced, Verdict::inconclusive, Verdict::refused}) {
    const auto hasIt = [&](const PairVerification& pair) { return pair.outcome.verdict == verdict; };
    if (countOf(all.runs, verdict) > 0 || std::ranges::any_of(all.pairs, hasIt)) return exitCodeOf(verdict);
  }
  return 0;
}

}  // namespace ki
