#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkRefutedClaimRepeated(Context& context) {
  context.canCheck(!context.evidence().reruns.copies().empty());
  for (const auto& [run, refutation] : context.evidence().repeatedClaims) {
    if (!run->linted || run->withdrawn != nullptr) continue;
    context.report(*run, "/metadata/name",
                   fmt::format("the run is not ranked, as it claims again what was refuted of {}: {}",
                               quote(refutation->verification->run()->name), describeRerun(*refutation)),
                   "mend the code or measure it again; a rerun that reproduces this run gives it a rank");
    context.note(refutation->origin, "/spec/verdict", "the refutation is here");
  }
}

}  // namespace

extern const Rule kRefutedClaimRepeated = {
    "refuted-claim-repeated",
    Severity::warning,
    "A run claims again what a rerun refuted",
    R"(Any edit gives a run a new digest, and would free it of its refutation. So a run has no rank if a
refuted one has the same code, workload and model of card, unless its time is within 5% of the measured one,
or nearer to it by over 1% of the refuted claim. If the code failed its audit, no time will do. A run with a
firm verdict of its own is judged by that alone.)",
    "A refuted run is added again, with only its date changed.",
    checkRefutedClaimRepeated};

}  // namespace ki
