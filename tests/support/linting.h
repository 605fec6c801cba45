#pragma once

#include <string>
#include <vector>

#include "lint/lint.h"

namespace ki::test {

using Strings = std::vector<std::string>;

/// Lints text as a file that the user named.
LintResult lintText(std::string text, std::string name = "a.json", RuleSelection rules = selectRules());
LintResult lintInputs(std::vector<Input> inputs, std::vector<Input> catalog = {}, size_t jobs = 1);
LintResult lintPaths(const Strings& paths, const Strings& catalog = {}, size_t jobs = 1);

/// The rule of each finding.
Strings rulesOf(const LintResult& result);
/// "rule pointer" for each finding.
Strings pointersOf(const LintResult& result);
/// "rule line:column" for each finding.
Strings positionsOf(const LintResult& result);
RuleResult countsOf(const LintResult& result, std::string_view rule);

/// The digest of a text's first manifest, or "" if the input rules find an error.
std::string digestOf(std::string text, std::string name = "a.json");

}  // namespace ki::test
