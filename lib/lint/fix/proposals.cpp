#include "lint/fix/proposals.h"

#include <map>

#include "base/number.h"
#include "rules/identity/references.h"
#include "rules/registry.h"
#include "rules/statistics/interval.h"

namespace ki {
namespace {

/// The occurrences that an author writes. The other forms are the registry's claims, or are derived.
std::vector<const Occurrence*> authoredOccurrences(const Catalog& catalog) {
  std::vector<const Occurrence*> found;
  for (const Occurrence& at : catalog.contents().occurrences) {
    const bool authored = at.form == Form::manifest || at.form == Form::bundle || at.form == Form::submission;
    if (authored && catalog.isLinted(at.origin.file)) found.push_back(&at);
  }
  return found;
}

Proposal digestProposal(const Catalog& catalog, const Occurrence& at, size_t slot, const Digest& digest) {
  return {catalog.placeOf(at.origin, slotsOf(at.record->kind)[slot].pointer), digest.text(), "", at.record};
}

bool isBundledSlot(const Occurrence& at, size_t slot) {
  return at.form != Form::manifest && at.record->kind == Kind::run && slot >= Run::kProtocol;
}

}  // namespace

Tier tierOf(Kind kind) {
  return AnyRun::kKinds.has(kind) ? Tier::runs : Tier::belowRuns;
}

Proposals proposeMatchedDigests(Context& context, Tier tier) {
  const Catalog& catalog = context.catalog();
  // A match holds for every copy of the manifest in that file, but a bundled run follows its own bundle.
  std::map<std::tuple<const Record*, size_t, uint32_t>, Digest> matches;
  for (const BrokenReference& broken : context.shared<References>().broken) {
    if (broken.cause == BrokenReference::Cause::mismatch)
      matches.try_emplace({broken.from, broken.slotIndex, broken.origin.file}, broken.match->digest);
  }
  std::map<std::tuple<uint32_t, uint32_t, std::string_view, size_t>, Digest> bundled;
  for (const BundleMismatch& bundle : catalog.contents().bundleMismatches) {
    const Origin& run = bundle.runOrigin;
    bundled.try_emplace({run.file, run.part, run.pointer, bundle.slot}, bundle.bundled);
  }
  Proposals proposals;
  for (const Occurrence* at : authoredOccurrences(catalog)) {
    const auto propose = [&](const auto& digests, const auto& found, size_t slot) {
      if (found != digests.end()) proposals.push_back(digestProposal(catalog, *at, slot, found->second));
    };
    for (size_t slot = 0; tierOf(at->record->kind) == tier && slot < at->record->references.size(); ++slot) {
      if (isBundledSlot(*at, slot)) {
        propose(bundled, bundled.find({at->origin.file, at->origin.part, at->origin.pointer, slot}), slot);
      } else {
        propose(matches, matches.find({at->record, slot, at->origin.file}), slot);
      }
    }
  }
  return proposals;
}

Proposals proposeCascade(const Catalog& catalog, const std::unordered_map<Digest, Digest>& successors) {
  Proposals proposals;
  for (const Occurrence* at : authoredOccurrences(catalog)) {
    for (size_t slot = 0; slot < at->record->references.size(); ++slot) {
      const Reference& reference = at->record->references[slot];
      const auto found = successors.find(reference.digest);
      if (reference.target != nullptr || found == successors.end()) continue;
      const Record* successor = catalog.find(found->second);
      if (successor != nullptr && slotsOf(at->record->kind)[slot].kinds.has(successor->kind))
        proposals.push_back(digestProposal(catalog, *at, slot, successor->digest));
    }
  }
  return proposals;
}

Proposals proposeIntervals(Context& context) {
  context.findings().clear();
  context.run(requireRule("ci-mismatch"));
  std::unordered_set<Digest> wrong;
  for (const Finding& finding : context.findings()) wrong.insert(*finding.subject);

  Proposals proposals;
  for (const Occurrence* at : authoredOccurrences(context.catalog())) {
    if (!wrong.contains(at->record->digest)) continue;
    const Run& run = *at->record->as<Run>();
    const Timing& timing = *run.timing;
    const double half = *halfWidthOf(run);
    const double low = std::round(std::max(*timing.mean - half, timing.minimum.orElse(0)));
    const double high = std::round(*timing.mean + half);
    const auto propose = [&](std::string_view end, std::string value, const char* obstacle) {
      const Place place = context.catalog().placeOf(at->origin, fmt::format("{}{}", kIntervalField, end));
      proposals.push_back({place, std::move(value), obstacle, &run});
    };
    if (half < 0 || low > high || !isSafeInteger(low) || !isSafeInteger(high)) {
      propose("", "", "its mean, minimum and std give no interval");
      continue;
    }
    if (low != *timing.low) propose("/0", formatNumber(low), "");
    if (high != *timing.high) propose("/1", formatNumber(high), "");
  }
  return proposals;
}

}  // namespace ki
