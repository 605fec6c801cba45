#include "lint/lint.h"

#include <algorithm>
#include <chrono>
#include <unordered_set>

#include "analysis/additions.h"
#include "base/error.h"
#include "base/wording.h"
#include "lint/artifacts.h"
#include "lint/positions.h"
#include "rules/identity/references.h"
#include "sources/source.h"

namespace ki {
namespace {

/// Settles which files are only there for references. Returns the options for loading the others.
LoadOptions prepareLoad(LintRequest& request, LintResult& result) {
  result.evidence.history = request.history;
  result.evidence.alone = request.catalog.empty() && !request.inRepository;
  if (!request.signedFiles.empty()) {
    request.catalog.insert(request.catalog.end(), request.signedFiles.begin(), request.signedFiles.end());
    sortInputs(request.catalog);
  }
  if (!request.catalog.empty()) {
    std::unordered_set<std::string_view> linted;
    for (const Input& input : request.files.inputs) linted.insert(input.name);
    std::erase_if(request.catalog, [&](const Input& input) { return linted.contains(input.name); });
  }
  LoadOptions linted = request.load;
  if (!request.sources.paths.empty()) linted.keep.kinds.add({Kind::run});
  return linted;
}

void gatherEvidence(LintRequest& request, LintResult& result) {
  result.evidence.source =
      rebuildRuns(request.sources, *request.gpus, result.evidence.base(), result.catalog, request.load);
  result.evidence.gpus = request.gpus;
  result.evidence.required = request.required;
  result.evidence.unreadRecords = std::move(request.unreadRecords);
  result.catalog.assignHosts(nativeHostOf);
  result.catalog.link(request.load.jobs);
  result.evidence.reruns =
      checkSignatures(result.catalog, request.signers, request.findSignatures, request.load.jobs);
  std::unordered_set<const Run*> rerun;
  for (const SignedCopy& copy : result.evidence.reruns.copies()) {
    if (const Run* run = copy.verification->run(); run != nullptr && rerun.insert(run).second)
      result.evidence.reruns.giveStanding(result.catalog.annotate(*run));
  }
  result.evidence.repeatedClaims = findRepeatedClaims(result.catalog, result.evidence.reruns, *request.gpus);
  for (const RepeatedClaim& claim : result.evidence.repeatedClaims)
    result.catalog.annotate(*claim.run).repeatsRefuted = true;
  if (std::ranges::any_of(allRules(), [&](const Rule* rule) {
        return rule->traits.needs == RuleTraits::Needs::artifacts && request.rules.contains(rule->name);
      })) {
    result.evidence.artifacts = gatherArtifacts(result.catalog, request.files.directories,
                                                request.workingDirectory, request.load.jobs);
  }
}

/// The base decides which of its runs are ranked, and no manifest escapes the rules by standing in a catalog.
void deferToBase(const Catalog& base, Catalog& catalog) {
  for (const AnyRun* before : base.all<AnyRun>()) catalog.withdraw(before->digest, before->withdrawn);
  for (const AnyRun* run : catalog.all<AnyRun>()) {
    if (!run->linted && base.find(run->digest) == nullptr)
      catalog.withdraw(run->digest, "new in the catalog");
  }
  for (const Digest& digest : namedByAddedRuns(base, catalog)) {
    const Record* record = catalog.find(digest);
    // What was rebuilt from a source is in memory, and is nobody's submission.
    if (record != nullptr && base.find(digest) == nullptr &&
        !catalog.files()[record->origin.file].input.bytes)
      catalog.promote(*record);
  }
}

void nameSubjects(LintResult& result) {
  const Catalog* base = result.evidence.base();
  for (Finding& finding : result.findings) {
    const Record* subject = finding.subject ? result.catalog.find(*finding.subject) : nullptr;
    if (subject == nullptr && finding.subject && base != nullptr) subject = base->find(*finding.subject);
    if (subject == nullptr) continue;
    finding.name = subject->name;
    finding.isAboutRun = subject->as<AnyRun>() != nullptr;
  }
}

bool runsLast(const Rule* rule) {
  return rule->traits.needs == RuleTraits::Needs::findings;
}

void runRules(Context& context, std::vector<const Rule*> selected, size_t jobs, Summary& summary) {
  std::erase_if(selected, [&](const Rule* rule) { return !context.isSelected(*rule); });
  std::vector<const Rule*> first = selected;
  std::erase_if(first, runsLast);
  std::vector<RuleResult> results = context.runAll(first, context.catalog().usefulJobs(jobs));
  auto next = results.begin();
  for (const Rule* rule : selected)
    summary.rules.emplace_back(rule->name, runsLast(rule) ? context.run(*rule) : std::move(*next++));
}

/// Marks the runs that may not be ranked for an error. So that every tool ranks alike, these rules run here
/// whatever the selection says, and on the catalogs too. A catalog's copy cannot spoil a run that is checked.
void markSpoiltRuns(LintResult& result, size_t jobs) {
  const RuleSelection rules = selectRules();
  Context context(result.catalog, result.evidence, rules, Context::Reach::catalogsToo);
  std::vector<const Rule*> spoiling = allRules();
  std::erase_if(spoiling, [](const Rule* rule) { return !rule->traits.spoilsRank; });
  context.runAll(spoiling, result.catalog.usefulJobs(jobs));
  for (const Finding& finding : context.findings()) {
    const AnyRun* run = finding.subject ? result.catalog.find(*finding.subject)->as<AnyRun>() : nullptr;
    if (run != nullptr && (!run->linted || result.catalog.isLinted(finding.place.file)))
      result.catalog.annotate(*run).isSpoilt = true;
  }
}

/// Makes loaded records ready for the rules.
void settle(LintRequest& request, LintResult& result) {
  gatherEvidence(request, result);
  if (const Catalog* base = result.evidence.base()) deferToBase(*base, result.catalog);
  if (request.history) {
    for (const auto& [run, words] : request.history->retracted) result.catalog.withdraw(run, words.c_str());
  }
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  result.evidence.now = std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
  markSpoiltRuns(result, request.load.jobs);
}

void check(const LintRequest& request, LintResult& result) {
  Context context(result.catalog, result.evidence, request.rules);
  runRules(context, allRules(), request.load.jobs, result.summary);
  for (const BrokenReference& reference : context.shared<References>().broken) {
    if (reference.cause == BrokenReference::Cause::rejected) result.unjudged.push_back(reference.digest());
  }
  summarise(context, result.summary);
  result.summary.skippedFiles += request.files.passedOver.size();

  result.findings = std::move(context.findings());
  nameSubjects(result);
  placeFindings(result.catalog, result.findings, request.load.jobs);
  for (const Finding& finding : result.findings)
    ++(finding.severity == Severity::error ? result.summary.errors : result.summary.warnings);
}

/// A finding of the base matters only where the change has one of the same rule.
void checkBase(const BaseLint& base, const std::vector<Finding>& now) {
  std::unordered_set<std::string_view> found;
  for (const Finding& finding : now) found.insert(finding.rule);
  const bool needsAll = std::ranges::any_of(
      allRules(), [&](const Rule* rule) { return runsLast(rule) && found.contains(rule->name); });
  std::vector<const Rule*> rules = allRules();
  std::erase_if(rules, [&](const Rule* rule) { return !needsAll && !found.contains(rule->name); });
  Context context(base.result.catalog, base.result.evidence, base.request.rules);
  runRules(context, std::move(rules), base.request.load.jobs, base.result.summary);
  base.result.findings = std::move(context.findings());
  nameFiles(base.result.catalog, base.result.findings);
}

}  // namespace

LintResult lint(LintRequest request) {
  LintResult result;
  const LoadOptions linted = prepareLoad(request, result);
  result.catalog.load(std::move(request.files.inputs), true, linted);
  if (!request.catalog.empty()) result.catalog.load(std::move(request.catalog), false, request.load);
  settle(request, result);
  check(request, result);
  return result;
}

LintResult lintChange(LintRequest request, BaseLint base) {
  auto history = std::make_shared<HistoryEvidence>(*request.history);
  history->base = &base.result.catalog;
  history->baseReruns = &base.result.evidence.reruns;
  request.history = history;

  LintResult result;
  const LoadOptions linted = prepareLoad(request, result);
  prepareLoad(base.request, base.result);
  result.catalog.load(std::move(request.files.inputs), true, linted,
                      {base.result.catalog, std::move(base.request.files.inputs), base.read});
  result.catalog.load(std::move(request.catalog), false, request.load,
                      {base.result.catalog, std::move(base.request.catalog), base.read});
  settle(base.request, base.result);
  settle(request, result);
  history->code = base.findCode(base.result.catalog, result.catalog);
  for (const Run* run : history->code.absent) result.catalog.annotate(*run).isCodeAbsent = true;
  check(request, result);
  checkBase(base, result.findings);
  return result;
}

ErrorsOfRuns errorsOfRuns(const LintResult& result, const std::vector<const AnyRun*>& runs) {
  ErrorsOfRuns errors;
  for (const Finding& finding : result.findings) {
    const auto run =
        std::ranges::find_if(runs, [&](const AnyRun* one) { return finding.subject == one->digest; });
    if (finding.severity != Severity::error || run == runs.end()) continue;
    const std::string failure = fmt::format("{} fails {}", (*run)->name, finding.rule);
    if (traitsOf(finding).spoilsRank) {
      errors.obstacles.push_back(
          {Obstacle::Kind::other,
           fmt::format("{} at {}:{}: {}", failure, finding.path, finding.position.line, finding.message),
           *run});
    } else {
      errors.others.push_back(failure);
    }
  }
  return errors;
}

void requireSomethingChecked(const LintResult& result, const std::vector<std::string>& paths) {
  const Summary& summary = result.summary;
  if (summary.files > 0) return;
  throw Error("found no records in {}{}", listOf(paths),
              summary.skippedFiles == 0
                  ? ""
                  : fmt::format(" (skipped {})", counted(summary.skippedFiles, "other file")));
}

}  // namespace ki
