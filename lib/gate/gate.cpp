#include "gate/gate.h"

#include <algorithm>
#include <set>

#include "analysis/additions.h"
#include "gate/code_files.h"
#include "gate/known_findings.h"
#include "gate/signed_files.h"

namespace ki {
namespace {

LintRequest requestFor(Discovery files, std::vector<Input> catalog, const Workspace& workspace,
                       const GateOptions& options) {
  LintRequest request{std::move(files), std::move(catalog), options.rules, {options.jobs}, options.sources};
  request.inRepository = workspace.whole;
  request.gpus = workspace.settings.gpus;
  request.required = workspace.settings.config.required;
  request.signers = workspace.settings.signers;
  request.workingDirectory = workspace.here.path;
  return request;
}

std::shared_ptr<HistoryEvidence> historyOf(const Workspace& workspace) {
  const Settings& settings = workspace.settings;
  auto history = std::make_shared<HistoryEvidence>();
  history->retracted = settings.config.retracted;
  history->partial = workspace.partial;
  history->baseline = settings.baseline;
  if (settings.baselineFile) history->baselinePath = workspace.here.shown(settings.baselineFile->path);
  return history;
}

/// An entry that the change removes is not held against it, and one that stays is shown where it now is.
Baseline survivingEntries(const Baseline& before, Baseline next) {
  std::set<std::pair<std::string_view, Digest>> listed;
  for (const BaselineEntry& entry : before) listed.emplace(entry.rule, entry.subject);
  std::erase_if(next, [&](const BaselineEntry& entry) {
    return !listed.contains({entry.rule, entry.subject});
  });
  return next;
}

std::vector<std::string> uncited(const std::vector<Path>& files, const Catalog& catalog,
                                 const WorkingDirectory& here) {
  std::set<Path> left(files.begin(), files.end());
  for (const LocalArtifact& artifact : catalog.contents().artifacts) {
    if (!left.empty()) left.erase(here.absolute(catalog.pathOf(artifact)));
  }
  std::vector<std::string> names(left.size());
  std::ranges::transform(left, names.begin(), [&](const Path& file) { return here.shown(file); });
  return names;
}

ReadCommitted readerOf(const BaseFiles& base) {
  return [&base](std::span<Input* const> inputs) { base.commits.front().fill(inputs); };
}

/// The catalog, and the records that were not asked about.
std::vector<Input> surroundingsOf(const Workspace& workspace) {
  std::vector<Input> inputs = workspace.catalog;
  inputs.insert(inputs.end(), workspace.neighbours.begin(), workspace.neighbours.end());
  sortInputs(inputs);
  return inputs;
}

/// The records as they will stand under the settings that a change brings.
LintResult lintMerged(const Workspace& workspace, const GateOptions& options) {
  const Merged& merged = *workspace.base->merged;
  LintRequest request = requestFor(merged.files, workspace.catalog, workspace, options);
  auto history = std::make_shared<HistoryEvidence>();
  history->retracted = merged.settings.config.retracted;
  request.history = std::move(history);
  request.rules = inputRules();
  request.gpus = merged.settings.gpus;
  request.signers = merged.settings.signers;
  request.signedFiles = merged.signedFiles;
  request.findSignatures = workspace.findSignatures;
  return lint(std::move(request));
}

}  // namespace

GateResult runGate(Workspace& workspace, const GateOptions& options) {
  const std::shared_ptr<HistoryEvidence> history = historyOf(workspace);
  LintRequest request =
      requestFor(workspace.files.found, workspace.base ? workspace.catalog : surroundingsOf(workspace),
                 workspace, options);
  request.history = history;
  request.signedFiles = workspace.signedFiles;
  request.findSignatures = workspace.findSignatures;
  request.unreadRecords = workspace.files.unreadRecords;

  GateResult result;
  if (auto& base = workspace.base) {
    history->gateChanges = base->gateChanges;
    history->baseline = survivingEntries(history->baseline, base->nextBaseline);
    LintRequest before = requestFor({std::move(base->files)}, std::move(base->catalog), workspace, options);
    before.history = historyOf(workspace);
    before.signedFiles = std::move(base->signedFiles);
    before.findSignatures = committedSignatures(base->commits, workspace.here);
    result.base = std::make_unique<LintResult>();
    result.lint = lintChange(std::move(request), {std::move(before), readerOf(*base), *result.base,
                                                  std::bind_front(findCodeOfRuns, std::cref(workspace))});
  } else {
    result.lint = lint(std::move(request));
  }

  hideBaselined(workspace.settings.baseline, result.lint, result.lint.evidence.base());
  if (result.base) {
    hideInherited(*result.base, workspace.base->commits, result.lint);
    result.change = {workspace.base->commits.front().id(), describeNewRuns(result.base->catalog, result.lint),
                     uncited(workspace.base->hidden, result.lint.catalog, workspace.here)};
    result.change->review = workspace.base->merged
                                ? reviewChange(*result.base, lintMerged(workspace, options))
                                : reviewChange(*result.base, result.lint);
  }
  return result;
}

void usePublicNames(GateResult& result, const PublicNames& names) {
  for (Finding& finding : result.lint.findings) {
    finding.path = names.of(finding.path);
    if (finding.note) finding.note->path = names.of(finding.note->path);
  }
  if (!result.change) return;
  for (NewRun& run : result.change->newRuns) run.path = names.of(run.path);
  for (std::string& file : result.change->hiddenFiles) file = names.of(file);
}

FixRequest fixRequestFor(const Workspace& workspace, const GateOptions& options) {
  FixRequest request{
      workspace.files.found.inputs,      surroundingsOf(workspace), {}, options.rules, options.jobs,
      workspace.files.found.directories, workspace.here.path};
  std::erase_if(request.files, [&](const Input& input) { return workspace.catalogued.contains(input.name); });
  for (const auto& [run, words] : workspace.settings.config.retracted) request.published.insert(run);
  for (const BaselineEntry& entry : workspace.settings.baseline) request.published.insert(entry.subject);
  if (workspace.base) {
    Catalog base;
    base.load(withBytes(workspace.base->files, workspace.base->commits.front()), true, {options.jobs});
    base.load(workspace.base->catalog, false, {options.jobs});
    for (const Record* record : base.records()) request.published.insert(record->digest);
  }
  return request;
}

std::vector<Digest> runsAddedSince(const std::string& revision, const std::vector<std::string>& paths,
                                   const WorkingDirectory& here, size_t jobs) {
  Workspace workspace = openWorkspace({.paths = paths, .base = revision, .jobs = jobs}, here);
  Catalog before;
  Catalog now;
  now.load(std::move(workspace.files.found.inputs), true, {jobs},
           {before, std::move(workspace.base->files), readerOf(*workspace.base)});
  std::vector<Digest> added;
  for (const AnyRun* run : runsAddedTo(before, now)) added.push_back(run->digest);
  return added;
}

}  // namespace ki
