#include "rerun/plan/verification.h"

#include <algorithm>

namespace ki {

size_t countOf(const std::vector<Verification>& verifications, Verdict verdict) {
  return std::count_if(verifications.begin(), verifications.end(),
                       [&](const Verification& one) { return one.outcome.verdict == verdict; });
}

int exitCodeOf(const std::vector<Verification>& verifications) {
  for (const Verdict verdict : {Verdict::notReproduced, Verdict::inconclusive, Verdict::refused}) {
    if (countOf(verifications, verdict) > 0) return exitCodeOf(verdict);
  }
  return 0;
}

}  // namespace ki
