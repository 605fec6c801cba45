#include "lint/lint.h"

#include <chrono>
#include <unordered_set>

#include "base/error.h"
#include "base/wording.h"
#include "lint/artifacts.h"
#include "lint/positions.h"
#include "lint/source.h"
#include "rules/registry.h"

namespace ki {
namespace {

void loadAll(LintRequest& request, LintResult& result) {
  result.evidence.alone = request.catalog.empty();
  if (!request.catalog.empty()) {
    std::unordered_set<std::string_view> linted;
    for (const Input& input : request.files.inputs) linted.insert(input.name);
    std::erase_if(request.catalog, [&](const Input& input) { return linted.contains(input.name); });
  }
  result.catalog.load(std::move(request.files.inputs), true, request.load);
  if (!request.catalog.empty()) result.catalog.load(std::move(request.catalog), false, {request.load.jobs});
  if (!request.source.empty())
    result.evidence.source = gatherSource(request.source, result.catalog, {request.load.jobs});
  result.catalog.link();
  if (request.rules.contains("artifact-mismatch")) {
    result.evidence.artifacts = gatherArtifacts(result.catalog, request.files.directories, request.load.jobs);
  }
}

}  // namespace

LintResult lint(LintRequest request) {
  LintResult result;
  loadAll(request, result);
  result.evidence.now = std::chrono::duration_cast<std::chrono::milliseconds>(
                            std::chrono::system_clock::now().time_since_epoch())
                            .count();

  Context context(result.catalog, result.evidence, request.rules);
  for (const Rule* rule : allRules()) {
    if (request.rules.contains(rule->name)) result.summary.rules.emplace_back(rule->name, context.run(*rule));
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
