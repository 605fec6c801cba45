#pragma once

#include "gate/workspace.h"

namespace ki {

/// Looks for the code of runs among the repository's files, before and after a change. It finds a file as
/// kiverify does: code by its name and digest, and a reference in Python by its digest alone.
CodeEvidence findCodeOfRuns(const Workspace& workspace, const Catalog& base, const Catalog& head);

}  // namespace ki
