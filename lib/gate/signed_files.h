#pragma once

#include <vector>

#include "gate/config.h"
#include "git/working_tree.h"
#include "lint/signatures.h"

namespace ki {

/// The files under the configuration's `records` that have a signature beside them, if it names signers. With
/// `tracked`, only those are looked at.
std::vector<Input> signedRecords(const Config& config, const WorkingDirectory& here,
                                 const std::vector<Path>* tracked);

/// The same in a commit.
std::vector<Input> signedRecords(const Config& config, const WorkingDirectory& here,
                                 const CommitFiles& commit);

/// Finds signatures on the disk. Where git tracks a file, it must track its signature too, or the commit
/// would not be what was checked.
SignatureFinder trackedSignatures(const std::vector<Path>& tracked, const WorkingDirectory& here);

/// Finds each in the first of the commits that has it as a plain file. They must outlive the finder.
SignatureFinder committedSignatures(const std::vector<CommitFiles>& commits, const WorkingDirectory& here);

}  // namespace ki
