#pragma once

#include <string>
#include <vector>

#include "lint/summary.h"

namespace ki {

/// JUnit XML: a test case for each finding, and one for each rule that has none. A rule that checked nothing
/// is skipped. A warning fails only if `strict`, so the report agrees with the exit status.
std::string renderJunit(const std::vector<Finding>& findings, const Summary& summary, bool strict);

}  // namespace ki
