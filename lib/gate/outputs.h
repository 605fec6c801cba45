#pragma once

#include <string>

#include "gate/workspace.h"
#include "lint/lint.h"

namespace ki {

/// Writes the findings as a baseline, and hides them in `result`. The file's reasons are kept, and so are its
/// entries for rules that did not run and for records outside the paths that were checked. Returns the number
/// of entries.
size_t writeBaseline(const std::string& path, const Workspace& workspace, LintResult& result);

/// An Error unless a report may replace this file. It may replace an earlier report, but no file that is
/// checked, no record and no settings.
void refuseToOverwrite(const std::string& output, const Settings& settings, const Catalog& checked);

}  // namespace ki
