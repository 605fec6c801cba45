#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "fix/fix.h"
#include "gate/new_runs.h"
#include "gate/review.h"
#include "gate/workspace.h"
#include "lint/lint.h"

namespace ki {

struct GateOptions {
  RuleSelection rules = selectRules();
  size_t jobs = 1;
  SourceFolders sources;
};

/// What a change does to the records.
struct Change {
  std::string baseCommit;
  std::vector<NewRun> newRuns;
  /// The files that it adds under `records`, which `exclude` hides and no manifest cites.
  std::vector<std::string> hiddenFiles;
  Review review;
};

struct GateResult {
  /// What the base holds, if there is one. `lint.evidence` points into it.
  std::unique_ptr<LintResult> base;
  /// Without the findings that the baseline or the base has.
  LintResult lint;
  std::optional<Change> change;
};

/// Lints a workspace under its configuration, and against its baseline and its base. It takes the base's
/// lists of files out of the workspace.
GateResult runGate(Workspace& workspace, const GateOptions& options);

/// Gives every file that a result names its public name.
void usePublicNames(GateResult& result, const PublicNames& names);

/// What `--fix` may mend in a workspace: no catalog, and nothing that its base, its baseline or its list of
/// retractions shows to be published.
FixRequest fixRequestFor(const Workspace& workspace, const GateOptions& options);

/// The runs under `paths` that the merge base of `revision` and HEAD lacks, in path order. Files are chosen
/// as `kilint --base` chooses them.
std::vector<Digest> runsAddedSince(const std::string& revision, const std::vector<std::string>& paths,
                                   const WorkingDirectory& here, size_t jobs = 1);

}  // namespace ki
