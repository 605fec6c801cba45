#pragma once

#include <string>
#include <vector>

#include "analysis/comparability.h"
#include "catalog/catalog.h"
#include "document/discover.h"
#include "lint/rebuilding.h"
#include "lint/signatures.h"
#include "lint/summary.h"
#include "rules/history/evidence.h"
#include "rules/registry.h"

namespace ki {

struct LintRequest {
  /// The files to check.
  Discovery files;
  /// Files that references may resolve to.
  std::vector<Input> catalog;
  RuleSelection rules = selectRules();
  LoadOptions load;
  /// Folders to rebuild runs from.
  SourceFolders sources;
  /// The files are a repository's records, so a reference that resolves nowhere is an error even with no
  /// catalog.
  bool inRepository = false;
  std::shared_ptr<const HistoryEvidence> history;
  /// Paths that must be records, and that a walk did not read.
  std::vector<std::string> unreadRecords;
  std::shared_ptr<const GpuTable> gpus = GpuTable::builtIn();
  /// What every passed run must come with.
  std::vector<Proof> required;
  /// Whose verifications count, if anyone's do.
  std::shared_ptr<const Signers> signers;
  /// The signed files of the repository, which bear on its runs whichever files are checked.
  std::vector<Input> signedFiles;
  SignatureFinder findSignatures = findOnDisk;
  /// A manifest that is in none of the walked directories may cite files from anywhere below this one.
  Path workingDirectory;
};

struct LintResult {
  /// Linked.
  Catalog catalog;
  Evidence evidence;
  /// With positions, in path order.
  std::vector<Finding> findings;
  Summary summary;
  /// Digests that resolve nowhere and are not reported, as they may mean a manifest whose errors are.
  std::vector<Digest> unjudged;
};

/// Loads the files and runs the rules.
LintResult lint(LintRequest request);

/// A request as it would have been at the base of a change.
struct BaseLint {
  LintRequest request;
  ReadCommitted read;
  /// Receives the base's records, and its findings of the rules that find something after the change. They
  /// have paths, and no positions.
  LintResult& result;
  /// Looks for the code of the runs, once the records of the base and of the change are linked.
  std::function<CodeEvidence(const Catalog& base, const Catalog& head)> findCode;
};

/// Lints a change. `request.history` must be set, and is given the base.
LintResult lintChange(LintRequest request, BaseLint base);

/// The errors whose subject is one of some runs.
struct ErrorsOfRuns {
  /// The errors that keep a run out of a ranking.
  std::vector<Obstacle> obstacles;
  /// "NAME fails RULE" for the others. A ranking takes such a record at its word.
  std::vector<std::string> others;
};
ErrorsOfRuns errorsOfRuns(const LintResult& result, const std::vector<const AnyRun*>& runs);

/// Finding nothing to check is an Error. `paths` are what the user asked for.
void requireSomethingChecked(const LintResult& result, const std::vector<std::string>& paths);

}  // namespace ki
