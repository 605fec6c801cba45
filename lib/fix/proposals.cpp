#include "fix/proposals.h"

namespace ki {

Tier tierOf(Kind kind) {
  return AnyRun::kKinds.has(kind) ? Tier::runs : Tier::belowRuns;
}

Proposals proposeFixes(Context& context, const Rule& rule, Tier tier) {
  context.findings().clear();
  context.run(rule);
  Proposals proposals;
  for (Finding& finding : context.findings()) {
    for (Edit& edit : finding.fix) {
      const Record* record = context.catalog().find(*finding.subject);
      if (tierOf(record->kind) == tier) proposals.push_back({std::move(edit), record});
    }
  }
  return proposals;
}

Proposals proposeCascade(const Catalog& catalog, const std::unordered_map<Digest, Digest>& successors) {
  Proposals proposals;
  for (const Occurrence& at : catalog.contents().occurrences) {
    for (size_t index = 0; catalog.isAuthored(at) && index < at.record->references.size(); ++index) {
      const Reference& reference = at.record->references[index];
      const auto found = successors.find(reference.digest);
      if (reference.target != nullptr || found == successors.end()) continue;
      const Record* successor = catalog.find(found->second);
      const Slot& slot = slotsOf(at.record->kind)[index];
      if (successor != nullptr && slot.kinds.has(successor->kind))
        proposals.push_back(
            {{catalog.placeOf(at.origin, slot.pointer), successor->digest.text()}, at.record});
    }
  }
  return proposals;
}

}  // namespace ki
