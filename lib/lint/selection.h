#pragma once

#include <string>
#include <vector>

#include "rules/context.h"

namespace ki {

/// The rules in `select`, or all if it is empty, less those in `ignore`. An unknown name is an Error.
RuleSelection selectRules(const std::vector<std::string>& select = {},
                          const std::vector<std::string>& ignore = {});

/// The rules that say whether a file can be read at all.
RuleSelection inputRules();

}  // namespace ki
