#pragma once

#include <string>
#include <vector>

#include "base/finding.h"

namespace ki {

/// The most results that GitHub takes in one run.
constexpr size_t kMostSarifResults = 25000;

/// A SARIF 2.1.0 log. Paths are given from `root`, if that is not empty. Past kMostSarifResults, warnings are
/// left out before errors, and a notification says how many.
std::string renderSarif(const std::vector<Finding>& findings, const std::string& root);

}  // namespace ki
