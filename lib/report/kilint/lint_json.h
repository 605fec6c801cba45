#pragma once

#include <string>
#include <vector>

#include "base/finding.h"
#include "lint/summary.h"

namespace ki {

struct Change;

/// `kilint --format json`. With `--base`, it also describes the change.
std::string renderLintJson(const std::vector<Finding>& findings, const Summary& summary,
                           const Change* change = nullptr);

}  // namespace ki
