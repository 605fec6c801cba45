#pragma once

#include <string>
#include <vector>

#include "base/finding.h"
#include "lint/summary.h"

namespace ki {

/// `kilint --format json`.
std::string renderLintJson(const std::vector<Finding>& findings, const Summary& summary);

}  // namespace ki
