#include "rules/comparisons/claims.h"

#include <algorithm>
#include <unordered_map>

#include "catalog/run_lookup.h"
#include "rules/history/evidence.h"

namespace ki {

namespace {

/// A retraction takes the published claims that rest on the run with it. A new one is judged as ever.
bool hasLapsed(const Context& context, const Comparison& document, const RunLookup& lookup) {
  const HistoryEvidence* history = context.evidence().history.get();
  if (history == nullptr || history->retracted.empty() || context.isNew(document)) return false;
  return std::ranges::any_of(document.runs, [&](Symbol reference) {
    const std::vector<const AnyRun*> runs = lookup.find(reference);
    return runs.empty() ? namesRetracted(history->retracted, reference)
                        : runs.size() == 1 && history->retracted.contains(runs[0]->digest);
  });
}

}  // namespace

StatedComparisons::StatedComparisons(Context& context) {
  if (!context.linted<Comparison>().empty()) addDocuments(context);
  if (!context.contents().events.empty()) addEvents(context);
}

void StatedComparisons::addDocuments(Context& context) {
  const RunLookup lookup(context.catalog());
  std::unordered_map<std::string_view, std::vector<const AnyRun*>> meanings;
  for (const Comparison* document : context.linted<Comparison>()) {
    if (hasLapsed(context, *document, lookup)) {
      ++incomplete;
      continue;
    }
    const auto resolve = [&](Symbol reference, std::string field) -> const AnyRun* {
      const auto [known, isNew] = meanings.try_emplace(reference.view());
      if (isNew) known->second = lookup.find(reference);
      const std::vector<const AnyRun*>& matches = known->second;
      if (matches.size() != 1) {
        unresolved.push_back(
            {document, std::move(field), lookup.explain(reference, matches), !matches.empty()});
        return nullptr;
      }
      ++soundReferences;
      return matches.front();
    };
    StatedComparison stated{document};
    for (const Symbol reference : document->runs)
      stated.runs.push_back(resolve(reference, fmt::format("/spec/runs/{}", stated.runs.size())));
    if (document->fastest) {
      const auto listed = std::ranges::find(document->runs, *document->fastest);
      stated.fastest = listed != document->runs.end() ? stated.runs[listed - document->runs.begin()]
                                                      : resolve(*document->fastest, "/spec/fastest");
    }
    if (std::ranges::count(stated.runs, nullptr) > 0) {
      ++incomplete;
      continue;
    }
    stated.obstacles = findObstacles(stated.runs, Hindsight::listings);
    resolved.push_back(std::move(stated));
  }
}

void StatedComparisons::addEvents(Context& context) {
  std::unordered_map<std::string_view, const Digest*> byId;
  byId.reserve(context.contents().listings.size());
  for (const Listing& listing : context.contents().listings) byId.emplace(listing.id, &listing.run);
  const auto resolve = [&](Symbol id) {
    const auto found = byId.find(id);
    return id.empty() || found == byId.end() ? nullptr : context.catalog().find(*found->second)->as<AnyRun>();
  };
  for (const RecordEvent& event : context.contents().events) {
    if (!context.catalog().isLinted(event.origin.file)) continue;
    StatedComparison stated{nullptr, &event, {resolve(event.run)}};
    const AnyRun* previous = resolve(event.previous);
    if (stated.runs[0] == nullptr || (previous == nullptr && !event.previous.empty())) ++incomplete;
    if (stated.runs[0] == nullptr) continue;
    if (previous != nullptr) stated.runs.push_back(previous);
    if (stated.runs.size() > 1) stated.obstacles = findObstacles(stated.runs, Hindsight::none);
    resolved.push_back(std::move(stated));
  }
}

void reportObstacles(Context& context, Obstacle::Kind kind, std::string_view help) {
  const auto& comparisons = context.shared<StatedComparisons>();
  context.skipped(comparisons.incomplete);
  for (const StatedComparison& stated : comparisons.resolved) {
    if (stated.runs.size() < 2) continue;
    context.checked();
    for (const Obstacle& obstacle : stated.obstacles) {
      if (obstacle.kind != kind) continue;
      if (stated.document != nullptr) {
        context.report(*stated.document, "/spec/runs", obstacle.message, std::string(help));
      } else {
        context.report(stated.event->origin, "/previousRunId", stated.runs[0]->digest, obstacle.message,
                       std::string(help));
      }
    }
  }
}

extern const Rule kCrossHostComparison, kCrossFamilyComparison, kIncomparableRuns;

const Rule& ruleFor(Obstacle::Kind kind) {
  if (kind == Obstacle::Kind::host) return kCrossHostComparison;
  return kind == Obstacle::Kind::family ? kCrossFamilyComparison : kIncomparableRuns;
}

}  // namespace ki
