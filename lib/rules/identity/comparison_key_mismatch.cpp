#include "rules/context.h"

namespace ki {
namespace {

void checkComparisonKeyMismatch(Context& context) {
  context.skipped(context.contents().claims.missingKeys);
  for (const KeyClaim& claim : context.contents().keyClaims) {
    if (claim.key != KeyClaim::Key::comparison) continue;
    const AnyRun& run = *context.catalog().find(claim.run)->as<AnyRun>();
    if (!context.canCheck(run, run.key.has_value()) || claim.agreesWith(*run.key)) continue;
    Place place = context.catalog().placeOf(claim.origin);
    place.span = claim.span;
    context.report(
        std::move(place), run.digest,
        fmt::format("the {} key is given as {}{}, but the manifests give {}",
                    run.kind == Kind::run ? "comparison" : "cohort", claim.claimed,
                    claim.shortened ? "…" : "", run.key->text()),
        "the run is listed in a cohort that is not its own; kidigest --explain shows the parts of the key");
  }
}

}  // namespace

extern const Rule kComparisonKeyMismatch = {
    "comparison-key-mismatch",
    Severity::error,
    "A claimed comparison key or serving cohort key is not the recomputed one",
    R"(The key decides which runs a run is ranked against, so a wrong one can put it among slower rivals. A
key needs the run's workload, and a serving key the model too; without them the claim is counted as
skipped.)",
    "An export row's comparisonKey is that of the cohort of another GPU.",
    checkComparisonKeyMismatch,
    {.verifies = RuleTraits::Verifies::keys}};

}  // namespace ki
