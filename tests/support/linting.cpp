#include "support/linting.h"

#include "base/error.h"

namespace ki::test {
namespace {

template <typename Show>
Strings showFindings(const LintResult& result, const Show& show) {
  Strings shown;
  for (const Finding& finding : result.findings)
    shown.push_back(fmt::format("{}{}", finding.rule, show(finding)));
  return shown;
}

}  // namespace

LintResult lintText(std::string text, std::string name, RuleSelection rules) {
  return lint({{{Input::fromText(std::move(name), std::move(text))}}, {}, std::move(rules)});
}

LintResult lintInputs(std::vector<Input> inputs, std::vector<Input> catalog, size_t jobs) {
  return lint({{std::move(inputs)}, std::move(catalog), selectRules(), {jobs}});
}

LintResult lintPaths(const Strings& paths, const Strings& catalog, size_t jobs) {
  return lint({discover(paths), discover(catalog).inputs, selectRules(), {jobs}});
}

Strings rulesOf(const LintResult& result) {
  return showFindings(result, [](const Finding& /*finding*/) { return ""; });
}

Strings pointersOf(const LintResult& result) {
  return showFindings(result, [](const Finding& finding) { return " " + finding.place.pointer; });
}

Strings positionsOf(const LintResult& result) {
  return showFindings(result, [](const Finding& finding) {
    return fmt::format(" {}:{}", finding.position.line, finding.position.column);
  });
}

RuleResult countsOf(const LintResult& result, std::string_view rule) {
  for (const auto& [name, counts] : result.summary.rules) {
    if (name == rule) return counts;
  }
  throw Error("the rule {} did not run", rule);
}

std::string digestOf(std::string text, std::string name) {
  const LintResult result = lintText(std::move(text), std::move(name), inputRules());
  return result.summary.errors > 0 ? "" : result.catalog.records().front()->digest.text();
}

}  // namespace ki::test
