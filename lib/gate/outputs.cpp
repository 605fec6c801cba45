#include "gate/outputs.h"

#include <algorithm>

#include "base/error.h"
#include "base/file.h"
#include "catalog/companions.h"
#include "gate/known_findings.h"

namespace ki {

size_t writeBaseline(const std::string& path, const Workspace& workspace, LintResult& result) {
  std::error_code ignored;
  const bool exists = std::filesystem::is_regular_file(path, ignored) && !std::filesystem::is_empty(path);
  const Baseline previous = exists ? parseBaseline(path, readFile(path)) : Baseline();
  Baseline baseline = baselineOf(result.findings, previous);
  for (const BaselineEntry& entry : previous) {
    const auto& rules = result.summary.rules;
    const bool ran = std::any_of(rules.begin(), rules.end(), [&](const auto& rule) {
      return rule.first == entry.rule && (rule.second.checked > 0 || rule.second.skipped == 0);
    });
    const Record* subject = result.catalog.find(entry.subject);
    if (!ran || (workspace.partial && (subject == nullptr || !subject->linted))) baseline.push_back(entry);
  }
  sortBaseline(baseline);
  writeFileAtomically(path, renderBaseline(baseline));
  hideBaselined(baseline, result);
  return baseline.size();
}

void refuseToOverwrite(const std::string& output, const Settings& settings, const Catalog& checked) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(output, ignored)) return;
  const auto is = [&](const std::filesystem::path& path) {
    return std::filesystem::equivalent(path, output, ignored);
  };
  const auto isSignature = [&](const Occurrence& at) {
    return at.record->kind == Kind::verification &&
           is(signatureName(checked.files()[at.origin.file].input.name));
  };
  Catalog own;
  own.load({Input{output}}, true);
  if (!own.records().empty() || (settings.configFile && is(settings.configFile->path)) ||
      (settings.baselineFile && is(settings.baselineFile->path)) ||
      (settings.signersFile && is(settings.signersFile->path)) ||
      std::ranges::any_of(checked.contents().occurrences, isSignature) ||
      std::ranges::any_of(settings.gpuFiles, [&](const auto& file) { return file && is(file->path); }) ||
      std::ranges::any_of(checked.contents().artifacts,
                          [&](const LocalArtifact& one) { return is(checked.pathOf(one)); }) ||
      std::ranges::any_of(checked.files(),
                          [&](const SourceFile& file) { return !file.skipped && is(file.input.name); })) {
    throw Error("--output {} would overwrite records or settings; choose another name", output);
  }
}

}  // namespace ki
