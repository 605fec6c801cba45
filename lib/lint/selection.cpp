#include "lint/selection.h"

#include "rules/registry.h"

namespace ki {

RuleSelection selectRules(const std::vector<std::string>& select, const std::vector<std::string>& ignore) {
  RuleSelection selection;
  for (const Rule* rule : allRules()) {
    if (select.empty()) selection[rule->name] = rule->severity;
  }
  for (const std::string& name : select) {
    const Rule& rule = requireRule(name);
    selection[rule.name] = rule.severity;
  }
  for (const std::string& name : ignore) selection.erase(requireRule(name).name);
  return selection;
}

RuleSelection inputRules() {
  RuleSelection selection;
  for (const Rule* rule : topics().front().rules) selection[rule->name] = rule->severity;
  return selection;
}

}  // namespace ki
