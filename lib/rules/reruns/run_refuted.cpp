#include "base/wording.h"
#include "rules/comparisons/claims.h"
#include "rules/history/evidence.h"

namespace ki {
namespace {

bool isInDoubt(const Context& context, const AnyRun& run) {
  const HistoryEvidence* history = context.evidence().history.get();
  return (run.standing == Standing::refuted || run.standing == Standing::disputed) &&
         (history == nullptr || !history->retracted.contains(run.digest));
}

/// Bad news is shown in the change that brings it, even where the base or the baseline knew of a dispute.
bool isNews(const Context& context, const AnyRun& run) {
  const Catalog* base = context.evidence().base();
  const Record* before = base == nullptr ? nullptr : base->find(run.digest);
  return before != nullptr && before->as<AnyRun>()->standing < run.standing;
}

void checkRunRefuted(Context& context) {
  for (const Run* run : context.linted<Run>()) {
    if (!context.canCheck(*run, run->standing != Standing::unverified) || !isInDoubt(context, *run)) continue;
    const std::vector<const SignedCopy*> counting = context.evidence().reruns.counting(run->digest);
    std::vector<std::string> verdicts(counting.size());
    std::ranges::transform(counting, verdicts.begin(),
                           [](const SignedCopy* one) { return describeRerun(*one); });
    const bool isRefuted = run->standing == Standing::refuted;
    context
        .report(*run, "/metadata/name",
                fmt::format("the run is {}: {}", isRefuted ? "refuted, and not ranked" : "disputed",
                            listOf(verdicts)),
                "rerun it, since each signer's newest firm verdict counts; or list it under \"retracted\"")
        .causedByChange = isNews(context, *run);
    const auto refutation =
        std::ranges::find_if(counting, [](const SignedCopy* one) { return one->verification->refutes(); });
    context.note((*refutation)->origin, "/spec/verdict", "the newest refutation is here");
  }
  for (const StatedComparison& stated : context.shared<StatedComparisons>().resolved) {
    if (stated.document == nullptr) continue;
    std::vector<std::string> doubts;
    for (const AnyRun* run : stated.runs) {
      if (isInDoubt(context, *run))
        doubts.push_back(fmt::format("{} is {}", run->name, nameOf(run->standing)));
    }
    if (doubts.empty()) continue;
    context.report(*stated.document, "/spec/runs", "this comparison is in doubt: " + listOf(doubts),
                   "remove the claim, or compare runs that hold");
  }
}

}  // namespace

extern const Rule kRunRefuted = {
    "run-refuted",
    Severity::warning,
    "A trusted rerun did not reproduce a run",
    R"(Each trusted signer's newest firm verdict counts. If all of them say not-reproduced, the run is refuted
and loses its rank. If they disagree, it is disputed and keeps it. A Comparison that rests on such a run is
reported too. This is a warning, so that the change which brings the bad news can be merged. A retracted run
is not reported, and one without a firm verdict counts as skipped.)",
    "A run states 412 µs, and the nightly runner has signed a verification that measured 655 µs.",
    checkRunRefuted};

}  // namespace ki
