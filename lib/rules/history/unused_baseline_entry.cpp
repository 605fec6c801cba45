#include <algorithm>
#include <set>
#include <unordered_set>

#include "rules/context.h"
#include "rules/history/evidence.h"
#include "rules/registry.h"
#include "rules/source/evidence.h"

namespace ki {
namespace {

/// Whether the rule had all that it needs to repeat its finding.
bool couldRecur(const Context& context, const Rule& rule, const Digest& subject) {
  const Evidence& evidence = context.evidence();
  if (!context.isSelected(rule)) return false;
  if (rule.traits.needs == RuleTraits::Needs::source)
    return evidence.source && evidence.source->runs.contains(subject);
  return rule.traits.needs != RuleTraits::Needs::wholeCohorts || !evidence.history->partial;
}

/// The linted manifests whose references all resolve, and the keys of those that are runs.
std::unordered_set<Digest> judgedSubjects(const Catalog& catalog) {
  std::unordered_set<Digest> subjects;
  for (const Record* record : catalog.records()) {
    const bool whole = std::all_of(record->references.begin(), record->references.end(),
                                   [](const Reference& reference) { return reference.target != nullptr; });
    if (!record->linted || !whole) continue;
    subjects.insert(record->digest);
    if (const AnyRun* run = record->as<AnyRun>(); run != nullptr && run->key) subjects.insert(*run->key);
  }
  return subjects;
}

void checkUnusedBaselineEntry(Context& context) {
  const HistoryEvidence* history = context.evidence().history.get();
  if (history == nullptr || history->baseline.empty()) return;
  std::set<std::pair<std::string_view, Digest>> found;
  for (const Finding& finding : context.findings()) {
    if (!finding.subject) continue;
    found.emplace(finding.rule, *finding.subject);
    if (const Rule* milder = traitsOf(finding).replaces) found.emplace(milder->name, *finding.subject);
  }
  const std::unordered_set<Digest> judged = judgedSubjects(context.catalog());
  for (const BaselineEntry& entry : history->baseline) {
    const bool used = found.contains({entry.rule, entry.subject});
    const bool ran = couldRecur(context, requireRule(entry.rule), entry.subject);
    if (!context.canCheck(used || (ran && judged.contains(entry.subject))) || used) continue;
    Finding& finding =
        context.reportPath(history->baselinePath, entry.subject,
                           fmt::format("{} no longer has the finding {}", entry.subject.brief(), entry.rule),
                           "remove the entry, or run kilint --write-baseline again");
    finding.position = entry.position;
  }
}

}  // namespace

extern const Rule kUnusedBaselineEntry = {
    "unused-baseline-entry",
    Severity::warning,
    "A baseline entry's finding is gone",
    R"(A stale entry would hide the finding if it came back. An entry is reported when its subject was linted,
its rule ran with the inputs that it needs, and the rule found nothing.)",
    "The baseline lists an unresolved-reference, and the missing workload has since been added.",
    checkUnusedBaselineEntry,
    {.needs = RuleTraits::Needs::findings, .baselinable = false}};

}  // namespace ki
