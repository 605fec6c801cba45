#include "lint/summary.h"

#include <set>

#include "rules/identity/references.h"
#include "rules/registry.h"

namespace ki {
namespace {

void countVerified(Context& context, Summary& summary) {
  const Catalog& catalog = context.catalog();
  std::set<const Record*> wrongKeys;
  for (const KeyClaim& claim : context.contents().keyClaims) {
    const AnyRun* run = catalog.find(claim.run)->as<AnyRun>();
    if (claim.key == KeyClaim::Key::comparison && run->key && !claim.agreesWith(*run->key))
      wrongKeys.insert(run);
  }
  std::set<std::pair<const Record*, size_t>> broken;
  for (const BrokenReference& reference : context.shared<References>().broken) {
    if (reference.from->as<AnyRun>() != nullptr) broken.emplace(reference.from, reference.slotIndex);
  }
  for (const AnyRun* run : context.linted<AnyRun>()) {
    summary.digests += run->references.size();
    summary.verifiedKeys += run->key && !wrongKeys.contains(run) ? 1 : 0;
    const Run* timed = run->as<Run>();
    summary.intervals += timed != nullptr && timed->timing && timed->timing->low ? 1 : 0;
  }
  summary.verifiedDigests = summary.digests - broken.size();
  for (const auto& [rule, counts] : summary.rules) {
    const RuleTraits::Verifies verifies = requireRule(rule).traits.verifies;
    if (verifies == RuleTraits::Verifies::intervals)
      summary.verifiedIntervals = counts.checked - counts.findings;
    if (verifies == RuleTraits::Verifies::source && context.evidence().source)
      summary.matchingSource = counts.checked - std::min(counts.checked, counts.findings);
  }
}

}  // namespace

void summarise(Context& context, Summary& summary) {
  const Catalog& catalog = context.catalog();
  for (const SourceFile& file : catalog.files()) {
    if (file.linted) ++(file.skipped ? summary.skippedFiles : summary.files);
  }
  for (const Record* record : catalog.records()) summary.manifests += record->linted ? 1 : 0;
  summary.runs = context.linted<AnyRun>().size();
  summary.otherRows = context.contents().otherRows;
  for (const Rejection& rejection : context.contents().rejections)
    summary.rejected += catalog.isLinted(rejection.file) ? 1 : 0;

  std::set<uint32_t> faulty;
  for (const Problem& problem : context.contents().problems) {
    if (!catalog.isLinted(problem.place.file) && problem.rule != InputRule::nonStandardJson)
      faulty.insert(problem.place.file);
  }
  summary.faultyCatalogFiles = faulty.size();
  countVerified(context, summary);
}

}  // namespace ki
