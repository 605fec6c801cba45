#include <map>

#include "rules/identity/references.h"

namespace ki {
namespace {

/// A match holds for every copy of the manifest in that file, but a bundled run follows its own bundle.
void addDigestFixes(Context& context, const std::vector<const BrokenReference*>& mismatches,
                    size_t firstFinding) {
  std::map<std::tuple<const Record*, size_t, uint32_t>, size_t> byFile;
  std::map<std::tuple<const Record*, size_t, Digest>, size_t> byMatch;
  for (size_t index = 0; index < mismatches.size(); ++index) {
    const BrokenReference& broken = *mismatches[index];
    byFile.try_emplace({broken.from, broken.slotIndex, broken.origin.file}, index);
    byMatch.try_emplace({broken.from, broken.slotIndex, broken.match->digest}, index);
  }
  std::map<std::tuple<uint32_t, uint32_t, std::string_view, size_t>, Digest> bundled;
  for (const BundleMismatch& bundle : context.contents().bundleMismatches) {
    const Origin& run = bundle.runOrigin;
    bundled.try_emplace({run.file, run.part, run.pointer, bundle.slot}, bundle.bundled);
  }
  for (const Occurrence& at : context.contents().occurrences) {
    for (size_t slot = 0; context.catalog().isAuthored(at) && slot < at.record->references.size(); ++slot) {
      const auto addTo = [&](size_t index) {
        context.findings()[firstFinding + index].fix.push_back(
            {context.catalog().placeOf(at.origin, mismatches[index]->slot().pointer),
             mismatches[index]->match->digest.text()});
      };
      if (at.form == Form::manifest || at.record->kind != Kind::run || slot < Run::kProtocol) {
        if (const auto found = byFile.find({at.record, slot, at.origin.file}); found != byFile.end())
          addTo(found->second);
      } else if (const auto own = bundled.find({at.origin.file, at.origin.part, at.origin.pointer, slot});
                 own != bundled.end()) {
        addTo(byMatch.at({at.record, slot, own->second}));
      }
    }
  }
}

void checkDigestMismatch(Context& context) {
  const size_t firstFinding = context.findings().size();
  std::vector<const BrokenReference*> mismatches;
  const auto& references = context.shared<References>();
  context.checked(references.sound + context.contents().claims.digests);
  context.skipped(context.contents().claims.missingDigests);

  for (const Record* record : context.catalog().records()) {
    if (context.reaches(*record) && std::ranges::count(record->references, nullptr, &Reference::target) == 0)
      context.outcomes().note(*record, RuleOutcome::passed);
  }
  for (const BrokenReference& reference : references.broken) {
    if (!context.canCheck(reference.cause == BrokenReference::Cause::mismatch)) continue;
    const Slot& slot = reference.slot();
    context.report(
        reference.origin, slot.pointer, reference.from->digest,
        fmt::format("this names the {0} {1}, but the {0} beside it has the digest {2}", slot.noun,
                    reference.digest().brief(), reference.match->digest.text()),
        fmt::format(
            "undo the edit to the {}; or, if the record is not yet published, write its new digest here",
            slot.noun));
    context.note(reference.matchOrigin, "/spec", fmt::format("the {} is here", slot.noun));
    mismatches.push_back(&reference);
  }
  if (!mismatches.empty()) addDigestFixes(context, mismatches, firstFinding);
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
    R"(A digest pins a manifest's content, so a mismatch means that one side was edited afterwards. The rule
compares a run with the protocol and environment bundled with it, and the digests that an export row, API
response or page claims with the recomputed ones. It also reports a reference that resolves nowhere, when the
same file holds exactly one manifest of that kind that nothing refers to.)",
    "An environment's formFactor is changed from PCIe to 80GB HBM3, and the run's environmentDigest is not.",
    checkDigestMismatch,
    {.verifies = RuleTraits::Verifies::digests, .spoilsRank = true, .fixes = true}};

}  // namespace ki
