#include <algorithm>
#include <map>
#include <unordered_set>

#include "analysis/cohorts.h"
#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

/// A source may give one id to all the cases of a submission, so the workload is a part of what it names.
using SourceEntry = std::tuple<std::string_view, std::string_view, Digest, std::string_view>;

std::optional<SourceEntry> sourceEntryOf(const Run& run) {
  const auto primary = run.primary();
  if (run.source.empty() || run.externalId.empty() || !primary) return {};
  return SourceEntry(run.source, run.externalId, run.references[Run::kWorkload].digest, primary->metric);
}

void checkExternalIdReused(Context& context) {
  const Catalog* base = context.evidence().base();
  if (base == nullptr) return context.skipped(context.linted<Run>().size());
  std::vector<const Run*> added = context.linted<Run>();
  std::erase_if(added,
                [&](const Run* run) { return base->find(run->digest) != nullptr || !sourceEntryOf(*run); });
  if (added.empty()) return;
  std::map<SourceEntry, std::vector<const Run*>> published;
  for (const Run* run : added) published[*sourceEntryOf(*run)];
  std::unordered_set<Digest> superseded;
  for (const Withdrawal& one : context.catalog().withdrawals()) superseded.insert(one.run);
  for (const Run* run : base->all<Run>()) {
    const auto entry = sourceEntryOf(*run);
    const auto found = entry ? published.find(*entry) : published.end();
    if (found != published.end() && run->withdrawn == nullptr && !superseded.contains(run->digest))
      found->second.push_back(run);
  }
  for (const Run* run : added) {
    context.checked(*run);
    const std::vector<const Run*>& elders = published[*sourceEntryOf(*run)];
    const Run::Primary own = *run->primary();
    const auto agrees = [&](const Run* elder) { return elder->primary()->value == own.value; };
    if (elders.empty() || std::ranges::any_of(elders, agrees)) continue;
    const Run::Primary other = *elders[0]->primary();
    context.report(*run, "/spec/sourceNative/externalId",
                   fmt::format("this run gives {} for {} of {}, and the published run {} gives {}",
                               formatValue(own.value, own.unit), quote(run->externalId), run->source,
                               quote(elders[0]->name), formatValue(other.value, other.unit)),
                   "compare it with its source by --source; if the source has changed, first retract the "
                   "published run");
  }
}

}  // namespace

extern const Rule kExternalIdReused = {
    "external-id-reused",
    Severity::warning,
    "With --base: a new run gives other figures for what a published run imported",
    R"(Two runs of one workload with the same source and externalId stand for one measurement, so at most one
of their primary values is the source's. The published run does not count once it is retracted or
superseded.)",
    "A copy of an imported run is added, with every time lowered by 30%.",
    checkExternalIdReused};

}  // namespace ki
