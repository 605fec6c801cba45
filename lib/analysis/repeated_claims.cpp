#include "analysis/repeated_claims.h"

#include <algorithm>
#include <map>

#include "analysis/cards.h"
#include "analysis/code.h"
#include "analysis/measured_time.h"

namespace ki {
namespace {

bool isCoveredBy(const VerificationRecord& refutation, const Run& run) {
  if (condemnsCode(refutation)) return true;
  if (!refutation.measuredNs || !run.primaryNs()) return false;
  const double measured = *refutation.measuredNs;
  const double direction = refutation.reportedNs < measured ? 1 : -1;
  const double miss = direction * (measured - *run.primaryNs());
  // A token step towards the measured time, such as a second recording makes by chance, is no new claim.
  constexpr double kTokenStep = 0.01;
  constexpr double kTolerance = 0.05;
  return miss > kTolerance * *run.primaryNs() &&
         miss >= direction * (measured - refutation.reportedNs) - kTokenStep * refutation.reportedNs;
}

}  // namespace

std::vector<RepeatedClaim> findRepeatedClaims(const Catalog& catalog, const Reruns& reruns,
                                              const GpuTable& gpus) {
  if (std::ranges::none_of(reruns.copies(), [](const auto& copy) { return copy.verification->refutes(); }))
    return {};
  Cards cards(gpus);
  const auto subjectOf = [&](const Run& run) {
    return std::tuple(codeOf(run), run.references[Run::kWorkload].digest, cards.of(*run.environment()).key);
  };
  std::vector<const Run*> runs = catalog.all<Run>();
  std::erase_if(runs, [](const Run* run) { return run->environment() == nullptr; });
  std::map<std::tuple<Digest, Digest, std::string>, std::vector<const SignedCopy*>> refutations;
  for (const Run* run : runs) {
    if (run->standing != Standing::refuted) continue;
    std::ranges::copy(reruns.counting(run->digest), std::back_inserter(refutations[subjectOf(*run)]));
  }
  std::vector<RepeatedClaim> repeated;
  for (const Run* run : runs) {
    if (refutations.empty() || run->standing != Standing::unverified) continue;
    const auto known = refutations.find(subjectOf(*run));
    if (known == refutations.end()) continue;
    const auto found = std::ranges::find_if(
        known->second, [&](const SignedCopy* copy) { return isCoveredBy(*copy->verification, *run); });
    if (found != known->second.end()) repeated.push_back({run, *found});
  }
  return repeated;
}

}  // namespace ki
