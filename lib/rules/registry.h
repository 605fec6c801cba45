#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rules/rule.h"

namespace ki {

/// Every rule, in the order of the manual. The first topic is the input rules.
std::span<const Topic> topics();
const std::vector<const Rule*>& allRules();

const Rule* findRule(std::string_view name);
inline const RuleTraits& traitsOf(const Finding& finding) {
  return findRule(finding.rule)->traits;
}
/// An unknown name is an Error, which offers the nearest one.
const Rule& requireRule(std::string_view name);

/// The rules in `select`, or all if it is empty, less those in `ignore`. An unknown name is an Error.
RuleSelection selectRules(const std::vector<std::string>& select = {},
                          const std::vector<std::string>& ignore = {});

/// The rules that say whether a file can be read at all.
RuleSelection inputRules();

}  // namespace ki
