#include "fix/proposals.h"

#include "document/pointer.h"
#include "fix/edit.h"

namespace ki {
namespace {

void cascadeIntoComparison(const Catalog& catalog, const Occurrence& at,
                           const std::unordered_map<Digest, Digest>& successors, Proposals& proposals) {
  const auto follow = [&](std::string_view reference, const std::string& field) {
    auto digest = Digest::parse(reference);
    // A run may have been edited more than once.
    for (size_t step = 0; digest && catalog.find(*digest) == nullptr && step < successors.size(); ++step) {
      const auto next = successors.find(*digest);
      digest = next == successors.end() ? std::nullopt : std::optional(next->second);
    }
    if (digest && catalog.find(*digest) != nullptr && digest->text() != reference)
      proposals.push_back({{catalog.placeOf(at.origin, field), digest->text()}, at.record});
  };
  const Comparison& comparison = *at.record->as<Comparison>();
  for (size_t index = 0; index < comparison.runs.size(); ++index)
    follow(comparison.runs[index], fmt::format("/spec/runs/{}", index));
  if (comparison.fastest) follow(*comparison.fastest, "/spec/fastest");
}

}  // namespace

Tier tierOf(Kind kind) {
  return AnyRun::kKinds.has(kind) ? Tier::runs : Tier::belowRuns;
}

void forEachViolation(const Catalog& catalog, bool (*isSuspect)(const Place&),
                      const std::function<void(const Place&, Node root)>& visit) {
  std::map<uint32_t, std::map<std::pair<uint32_t, std::string_view>, const Place*>> suspects;
  for (const Problem& problem : catalog.contents().problems) {
    const Place& place = problem.place;
    const LoadedFile& file = catalog.files()[place.file];
    const bool isAuthored = file.linted && !file.compressed && file.syntax != Syntax::page &&
                            !isWithin(place.pointer, "/row") && !isWithin(place.pointer, "/manifest");
    if (isAuthored && problem.rule == InputRule::schema && isSuspect(place))
      suspects[place.file].try_emplace({place.part, place.pointer}, &place);
  }
  for (const auto& [file, places] : suspects) {
    const std::string text = rawBytes(catalog.files()[file].input);
    DocumentParts parts(text, catalog.files()[file].syntax);
    for (const auto& [key, place] : places) visit(*place, parts.rootOf(place->part));
  }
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
    // Of a bench record's references, only that to its operation is written out.
    const bool authored =
        catalog.isAuthored(at) || (at.form == Form::benchRecord && catalog.isLinted(at.origin.file) &&
                                   at.record->kind == Kind::workloadCase);
    if (!authored || at.record->kind == Kind::verification) continue;
    if (at.record->kind == Kind::comparison) cascadeIntoComparison(catalog, at, successors, proposals);
    for (size_t index = 0; index < at.record->references.size(); ++index) {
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
