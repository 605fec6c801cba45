#pragma once

#include <string>
#include <vector>

#include "rules/history/evidence.h"

namespace ki {

using Baseline = std::vector<BaselineEntry>;

/// `name` is what errors call the text. Any fault is an Error.
Baseline parseBaseline(const std::string& name, std::string text);

/// JSON with one entry a line.
std::string renderBaseline(const Baseline& baseline);

}  // namespace ki
