#include "rules/comparisons/claims.h"
#include "rules/identity/references.h"

namespace ki {
namespace {

void checkUnresolvedReference(Context& context) {
  const auto& references = context.shared<References>();
  context.checked(references.sound);
  for (const BrokenReference& reference : references.broken) {
    context.canCheck(reference.cause != BrokenReference::Cause::unverified &&
                     reference.cause != BrokenReference::Cause::rejected);
  }
  reportMissing(context, BrokenReference::Cause::missing,
                "add that manifest, or pass the file that holds it with --catalog");
  reportMissing(context, BrokenReference::Cause::wrongKind, "check that two digests were not swapped");

  const auto& comparisons = context.shared<StatedComparisons>();
  context.checked(comparisons.soundReferences);
  for (const StatedComparisons::Unresolved& reference : comparisons.unresolved) {
    // The error that would excuse a new Comparison may be an old one, which is not reported.
    const bool isCertain = reference.ambiguous || context.isNew(*reference.document);
    if (!context.canCheck(isCertain || !context.mayBeRejected(AnyRun::kKinds))) continue;
    context.report(*reference.document, reference.field, reference.message,
                   reference.ambiguous ? "name the run by its digest"
                                       : "add the run, or pass the file that holds it with --catalog");
  }
}

}  // namespace

extern const Rule kUnresolvedReference = {
    "unresolved-reference",
    Severity::error,
    "A reference leads to no manifest, or to one of the wrong kind",
    R"(A run cannot be judged or ranked without what it names. Each missing digest is reported once, and is
the finding's subject. A run reference of a Comparison that matches no run, or several, is reported too. A
verification may name a run that is retracted and gone. A reference that may name a manifest with errors of
its own is counted as skipped.)",
    "A workload's file is deleted, and a run still names its digest.",
    checkUnresolvedReference,
    {.reportsMissing = true}};

}  // namespace ki
