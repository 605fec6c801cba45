#include "report/kilint/rule_docs.h"

#include <fmt/format.h>

#include "document/json_writer.h"
#include "report/common/paragraph.h"
#include "report/common/table.h"
#include "rules/registry.h"

namespace ki {
namespace {

std::string ruleBody(const Rule& rule) {
  constexpr size_t kWidth = 100;
  return fmt::format("{}.\n\n{}\n{}", rule.summary, wrapped("", rule.explanation(), kWidth),
                     wrapped("", fmt::format("Example: {}", rule.example), kWidth));
}

void writeRule(JsonWriter& out, const Rule& rule) {
  out.beginObject().field("rule", rule.name).field("severity", nameOf(rule.severity));
  out.field("summary", rule.summary).field("explanation", rule.explanation());
  out.field("example", rule.example).end();
}

}  // namespace

std::string renderRuleList() {
  std::vector<TableRow> rows;
  for (const Rule* rule : allRules())
    rows.push_back(
        {std::string(rule->name), std::string(nameOf(rule->severity)), std::string(rule->summary)});
  return renderTable(rows, "lll");
}

std::string renderRuleListJson() {
  JsonWriter out(JsonWriter::Style::indented);
  out.beginArray();
  for (const Rule* rule : allRules()) writeRule(out, *rule);
  return out.finish();
}

std::string renderRule(const Rule& rule) {
  return fmt::format("{} ({})\n\n{}", rule.name, nameOf(rule.severity), ruleBody(rule));
}

std::string renderRuleJson(const Rule& rule) {
  JsonWriter out(JsonWriter::Style::indented);
  writeRule(out, rule);
  return out.finish();
}

std::string renderRulesPage() {
  std::string out =
      "# Rules\n\n<!-- Generated from lib/rules. To update it: KITOOLS_UPDATE=1 ./dev test -->\n\n"
      "An error fails kilint, and with `--strict` so does a warning. `kilint --explain RULE` prints one "
      "entry.\n\n"
      "| Rule | Severity | Finds |\n|---|---|---|\n";
  for (const Rule* rule : allRules())
    out += fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", rule->name, nameOf(rule->severity), rule->summary);
  for (const Topic& topic : topics()) {
    out += fmt::format("\n## {}\n", topic.title);
    for (const Rule* rule : topic.rules) out += fmt::format("\n### {}\n\n{}", rule->name, ruleBody(*rule));
  }
  return out;
}

}  // namespace ki
