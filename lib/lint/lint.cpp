#include "lint/lint.h"

#include <chrono>
#include <unordered_set>

#include "base/error.h"
#include "base/wording.h"
#include "lint/artifacts.h"
#include "lint/positions.h"
#include "lint/source.h"
#include "rules/history/evidence.h"
#include "rules/identity/references.h"
#include "rules/registry.h"

namespace ki {
namespace {

void loadAll(LintRequest& request, LintResult& result) {
  result.evidence.alone = request.catalog.empty() && !request.inRepository;
  if (!request.catalog.empty()) {
    std::unordered_set<std::string_view> linted;
    for (const Input& input : request.files.inputs) linted.insert(input.name);
    std::erase_if(request.catalog, [&](const Input& input) { return linted.contains(input.name); });
  }
  result.catalog.load(std::move(request.files.inputs), true, request.load);
  if (!request.catalog.empty()) result.catalog.load(std::move(request.catalog), false, {request.load.jobs});
  if (!request.source.empty())
    result.evidence.source = gatherSource(request.source, result.catalog, {request.load.jobs});
  result.catalog.link(request.load.jobs);
  if (request.rules.contains("artifact-mismatch")) {
    result.evidence.artifacts = gatherArtifacts(result.catalog, request.files.directories, request.load.jobs);
  }
}

void runRules(Context& context, const LintRequest& request, Summary& summary) {
  // It judges what the others found, so it runs after them, wherever the manual lists it.
  constexpr std::string_view kLast = "unused-baseline-entry";
  std::vector<const Rule*> rules;
  for (const Rule* rule : allRules()) {
    if (context.isSelected(rule->name) && rule->name != kLast) rules.push_back(rule);
  }
  const std::vector<RuleCounts> allCounts =
      context.runAll(rules, context.catalog().usefulJobs(request.load.jobs));
  auto next = allCounts.begin();
  for (const Rule* rule : allRules()) {
    if (context.isSelected(rule->name))
      summary.rules.emplace_back(rule->name, rule->name == kLast ? RuleCounts() : *next++);
  }
  for (auto& [rule, counts] : summary.rules) {
    if (rule == kLast) counts = context.run(requireRule(rule));
    if (rule != "unrecognized-document") continue;
    for (const std::string& path : request.unreadRecords) {
      ++counts.findings;
      context.findings().push_back(
          {.rule = rule,
           .severity = request.rules.at(rule),
           .message =
               "this must be a record, but is no plain file, nor a link to one among those being checked",
           .help = "put the record itself here, or list the path under \"exclude\"",
           .path = path});
    }
  }
}

}  // namespace

LintResult lint(LintRequest request) {
  LintResult result;
  loadAll(request, result);
  result.evidence.history = request.history;
  if (request.history) {
    for (const Digest& run : request.history->retracted) result.catalog.withdraw(run, "retracted");
  }
  result.evidence.now = std::chrono::duration_cast<std::chrono::milliseconds>(
                            std::chrono::system_clock::now().time_since_epoch())
                            .count();

  Context context(result.catalog, result.evidence, request.rules);
  runRules(context, request, result.summary);
  for (const BrokenReference& reference : context.shared<References>().broken) {
    if (reference.cause == BrokenReference::Cause::rejected) result.unjudged.push_back(reference.digest());
  }
  summarise(context, result.summary);
  result.summary.skippedFiles += request.files.passedOver.size();

  result.findings = std::move(context.findings());
  placeFindings(result.catalog, result.findings, request.load.jobs);
  for (const Finding& finding : result.findings)
    ++(finding.severity == Severity::error ? result.summary.errors : result.summary.warnings);
  return result;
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
