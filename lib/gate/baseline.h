#pragma once

#include <string>
#include <vector>

#include "rules/history/evidence.h"

namespace ki {

using Baseline = std::vector<BaselineEntry>;

/// `name` is what errors call the text. Any fault is an Error.
Baseline parseBaseline(const std::string& name, std::string text);

/// Whether a baseline can list a finding. It needs a subject, and must not be about the gate itself.
bool canBeBaselined(const Finding& finding);

/// An entry for each finding that can have one, with the reason that `previous` gives for it.
Baseline baselineOf(const std::vector<Finding>& findings, const Baseline& previous);

/// Orders by rule and subject, and keeps the first entry of each.
void sortBaseline(Baseline& baseline);

/// JSON with one entry a line.
std::string renderBaseline(const Baseline& baseline);

}  // namespace ki
