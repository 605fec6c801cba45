#pragma once

#include <string>

#include "rules/rule.h"

namespace ki {

/// `kilint --list-rules`.
std::string renderRuleList();
std::string renderRuleListJson();

/// `kilint --explain`.
std::string renderRule(const Rule& rule);
std::string renderRuleJson(const Rule& rule);

/// docs/rules.md.
std::string renderRulesPage();

}  // namespace ki
