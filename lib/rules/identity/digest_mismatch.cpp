#include "base/wording.h"
#include "rules/identity/references.h"

namespace ki {
namespace {

void checkDigestMismatch(Context& context) {
  const auto& references = context.shared<References>();
  context.checked(references.sound + context.contents().claims.digests);
  context.skipped(context.contents().claims.missingDigests);

  for (const BrokenReference& reference : references.broken) {
    if (!context.canCheck(reference.cause == BrokenReference::Cause::mismatch)) continue;
    const Slot& slot = reference.slot();
    context.report(
        context.catalog().placeOf(reference.origin, slot.pointer), reference.from->digest,
        fmt::format("this names the {0} {1}, but the {0} beside it has the digest {2}", slot.noun,
                    reference.digest().brief(), reference.match->digest.text()),
        fmt::format(
            "undo the edit to the {}; or, if the record is not yet published, write its new digest here",
            slot.noun));
    context.note(reference.matchOrigin, "/spec", fmt::format("the {} is here", slot.noun));
  }
  for (const FalseClaim& claim : context.contents().falseClaims) {
    if (claim.isDigest)
      context.report(claim.place, claim.subject, claim.message,
                     "one of the two was edited: get the record from the registry again");
  }
}

}  // namespace

extern const Rule kDigestMismatch = {
    "digest-mismatch",
    Severity::error,
    "A digest is not that of the manifest that it stands for",
    "A digest pins a manifest's content, so a mismatch means that one side was edited afterwards. The rule "
    "compares a run with "
    "the protocol and environment bundled with it, and the digests that an export row, API response or page "
    "claims with the "
    "recomputed ones. It also reports a reference that resolves nowhere, when the same file holds exactly "
    "one manifest of that "
    "kind that nothing refers to.",
    "An environment's formFactor is changed from PCIe to 80GB HBM3, and the run's environmentDigest is not.",
    checkDigestMismatch};

}  // namespace ki
