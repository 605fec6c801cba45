#include "lint/summary.h"

#include <set>

#include "rules/identity/artifacts.h"
#include "rules/identity/references.h"
#include "rules/registry.h"
#include "rules/statistics/interval.h"

namespace ki {
namespace {

using Verifies = RuleTraits::Verifies;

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
  if (const RuleResult* rule = summary.resultOf(Verifies::intervals))
    summary.verifiedIntervals = rule->checked - rule->findings;
  if (const RuleResult* rule = summary.resultOf(Verifies::source);
      rule != nullptr && context.evidence().source)
    summary.matchingSource = rule->checked - std::min(rule->checked, rule->findings);
}

Unchecked tallyUnchecked(Context& context, const Summary& summary, Verifies what) {
  const RuleResult* rule = summary.resultOf(what);
  Unchecked tally;
  for (const Run* run : context.linted<Run>()) {
    std::optional<std::string_view> reason =
        rule == nullptr ? "the rule did not run" : rule->outcomes.obstacleFor(*run);
    if (!run->passed() || !reason) continue;
    // ci-unverifiable says what each such interval lacks.
    if (rule != nullptr && what == Verifies::intervals && reason != kNoInterval)
      reason = "there is nothing to check it with";
    ++tally.runs;
    auto entry =
        std::ranges::find_if(tally.reasons, [&](const auto& known) { return known.first == reason; });
    ++(entry != tally.reasons.end() ? *entry : tally.reasons.emplace_back(*reason, 0)).second;
  }
  std::ranges::stable_sort(tally.reasons, [](const auto& a, const auto& b) { return a.second > b.second; });
  return tally;
}

void countUnchecked(Context& context, Summary& summary) {
  summary.withoutBound = tallyUnchecked(context, summary, Verifies::bounds);
  summary.withoutOutputs = tallyUnchecked(context, summary, Verifies::outputs);
  summary.withoutInterval = tallyUnchecked(context, summary, Verifies::intervals);
  const auto& found = context.evidence().artifacts;
  for (const Run* run : context.linted<Run>())
    summary.unreadSamples +=
        run->hasRawSamples && found && !found->samplesOfRuns.contains(run->digest) ? 1 : 0;
}

}  // namespace

const RuleResult* Summary::resultOf(Verifies what) const {
  const auto found = std::ranges::find(
      rules, what, [](const auto& rule) { return requireRule(rule.first).traits.verifies; });
  return found == rules.end() ? nullptr : &found->second;
}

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
