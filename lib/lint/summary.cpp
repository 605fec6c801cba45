#include "lint/summary.h"

#include <set>

#include "rules/consistency/floors.h"
#include "rules/identity/artifacts.h"
#include "rules/identity/references.h"
#include "rules/registry.h"
#include "rules/statistics/interval.h"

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
  for (const AnyRun* run : context.linted<AnyRun>()) {
    ++summary.standings.at(static_cast<size_t>(run->standing));
    summary.timeOnly += run->isTimeOnly ? 1 : 0;
    summary.digests += run->references.size();
    summary.verifiedKeys += run->key && !wrongKeys.contains(run) ? 1 : 0;
    const Run* timed = run->as<Run>();
    summary.intervals += timed != nullptr && timed->timing && timed->timing->low ? 1 : 0;
  }
  summary.verifiedDigests = summary.digests - context.shared<References>().brokenInRuns;
  for (const auto& [rule, counts] : summary.rules) {
    const RuleTraits::Verifies verifies = requireRule(rule).traits.verifies;
    if (verifies == RuleTraits::Verifies::intervals)
      summary.verifiedIntervals = counts.checked - counts.findings;
    if (verifies == RuleTraits::Verifies::source && context.evidence().source)
      summary.matchingSource = counts.checked - std::min(counts.checked, counts.findings);
  }
}

/// `why` gives a clause for a run that went without the check, where a rule for it ran.
template <typename Why>
Unchecked tallyUnchecked(Context& context, RuleTraits::Verifies what, const Why& why) {
  const bool ran = std::ranges::any_of(allRules(), [&](const Rule* rule) {
    return rule->traits.verifies == what && context.isSelected(*rule);
  });
  Unchecked tally;
  for (const Run* run : context.linted<Run>()) {
    const std::string_view reason = !run->passed() ? "" : ran ? why(*run) : "the rule did not run";
    if (reason.empty()) continue;
    ++tally.runs;
    auto entry =
        std::ranges::find_if(tally.reasons, [&](const auto& known) { return known.first == reason; });
    ++(entry != tally.reasons.end() ? *entry : tally.reasons.emplace_back(reason, 0)).second;
  }
  std::ranges::stable_sort(tally.reasons, [](const auto& a, const auto& b) { return a.second > b.second; });
  return tally;
}

void countUnchecked(Context& context, Summary& summary) {
  using Verifies = RuleTraits::Verifies;
  summary.withoutBound = tallyUnchecked(
      context, Verifies::bounds, [&](const Run& run) { return context.shared<Floors>().of(run).doubt; });
  summary.withoutOutputs = tallyUnchecked(context, Verifies::outputs, [](const Run& run) -> std::string_view {
    if (run.workload() == nullptr) return "a manifest is not loaded";
    if (lackOf(run, Proof::outputs).empty()) return "";
    if (waivesOutputs(run)) return "the workload asks for none";
    return run.comparator.empty() ? "the run reports none"
                                  : "its figures do not show that the tolerance was met";
  });
  summary.withoutInterval =
      tallyUnchecked(context, Verifies::intervals, [&](const Run& run) -> std::string_view {
        if (!run.timing || !run.timing->low) return "the run states none";
        return IntervalClaim(run, context.evidence()).lack().empty() ? ""
                                                                     : "there is nothing to check it with";
      });
  const auto& found = context.evidence().artifacts;
  for (const Run* run : context.linted<Run>())
    summary.unreadSamples +=
        run->hasRawSamples && found && !found->samplesOfRuns.contains(run->digest) ? 1 : 0;
}

}  // namespace

void summarise(Context& context, Summary& summary) {
  const Catalog& catalog = context.catalog();
  for (const LoadedFile& file : catalog.files()) {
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
  countUnchecked(context, summary);
}

}  // namespace ki
