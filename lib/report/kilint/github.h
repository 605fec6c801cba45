#pragma once

#include <string>
#include <vector>

#include "gate/gate.h"

namespace ki {

/// A workflow command for each finding. Paths are given from `root`, if that is not empty.
std::string renderAnnotations(const std::vector<Finding>& findings, const std::string& root);

/// Markdown for GITHUB_STEP_SUMMARY, cut short to stay under its limit of 1 MiB. `change` may be null.
std::string renderStepSummary(const std::vector<Finding>& findings, const Summary& summary,
                              const Change* change);

}  // namespace ki
