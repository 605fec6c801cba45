#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "base/strings.h"
#include "document/json_writer.h"
#include "document/parse.h"
#include "report/kilint/rule_docs.h"
#include "rules/registry.h"
#include "support/export.h"
#include "support/files.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

std::string withEdits(std::string text, Node edits) {
  for (const Field edit : edits.fields()) text = edited(std::move(text), edit.key, edit.value.text());
  return text;
}

std::string textOfCase(Node example) {
  if (example["text"]) return std::string(example["text"].text());
  std::string text = withEdits(readFile(sourcePath("fixtures/rules/sample.yaml")), example["edit"]);
  const std::string run = text.substr(text.find("  - run:"));
  size_t copies = 0;
  for (const Node edits : example["copies"].items()) {
    text += withEdits(edited(edited(run, "tiled-run", fmt::format("copy-{}", ++copies)), "38:15Z",
                             fmt::format("39:{:02}Z", copies)),
                      edits);
  }
  const size_t codeStart = text.find("  - projectSlug:");
  const std::string code = text.substr(codeStart, text.find("runs:\n") - codeStart);
  for (const Node edits : example["rivals"].items()) {
    const std::string name = fmt::format("rival-{}", ++copies);
    text.insert(codeStart, edited(edited(code, "tiled", name), "1.0", name));
    text += withEdits(edited(edited(run, "tiled-run", name + "-run"), "@tiled", "@" + name), edits);
  }
  text = withEdits(sealed(text), example["tamper"]);
  if (!example["export"]) return text;
  const Digest key = lintText(text, "a.yaml").catalog.all<Run>().front()->key.value_or(Digest{});
  text = withEdits(exportOf(text), example["export"]);
  for (const Node row : example["events"].items()) {
    text += replaceAll(
        JsonWriter().beginObject().key("table").string("record_events").key("row").value(row).finish(),
        "@key", key.text());
  }
  return text;
}

void checkCase(const Rule& rule, Node example) {
  SCOPED_TRACE(example["case"].text());
  const TemporaryDirectory directory;
  Strings paths = {directory.write(
      fmt::format("records/{}", example["name"].text(example["export"] ? "a.jsonl" : "a.yaml")),
      textOfCase(example))};
  if (const Node spec = example["comparison"]) {
    paths.push_back(
        directory.write("records/claim.json", manifestOf("Comparison", JsonWriter().value(spec).finish())));
  }
  for (const Field file : example["files"].fields())
    directory.write(fmt::format("records/{}", file.key), file.value.text());
  const LintResult result = lintPaths(paths);

  std::vector<const Finding*> own;
  std::set<std::string_view> others;
  for (const Finding& finding : result.findings) {
    if (finding.rule == rule.name) own.push_back(&finding);
    if (finding.rule != rule.name) others.insert(finding.rule);
  }
  std::set<std::string_view> allowed;
  for (const Node other : example["also"].items()) allowed.insert(other.text());
  EXPECT_EQ(others, allowed);
  ASSERT_EQ(own.size(), example["at"].items().size()) << testing::PrintToString(pointersOf(result));
  for (size_t index = 0; index < own.size(); ++index) {
    EXPECT_THAT(own[index]->place.pointer, testing::EndsWith(std::string(example["at"].item(index).text())));
    EXPECT_NE(own[index]->help, "");
  }
  if (own.empty()) return;
  EXPECT_THAT(own[0]->message + " " + own[0]->help,
              testing::HasSubstr(std::string(example["says"].text("(no says)"))));
  EXPECT_EQ(countsOf(result, rule.name).findings, own.size());
}

/// The other rules need a git repository or keys, and have tests that make them.
std::vector<std::string> rulesWithCases() {
  std::vector<std::string> names;
  for (const Topic& topic : topics()) {
    if (topic.title == "History" || topic.title == "Source" || topic.title == "Reruns") continue;
    for (const Rule* rule : topic.rules) {
      if (rule->name != "record-jump") names.emplace_back(rule->name);
    }
  }
  return names;
}

class RuleCases : public testing::TestWithParam<std::string> {};

TEST_P(RuleCases, AreReportedOrSilentAsListed) {
  Tree tree;
  const Parsed parsed = parseText(readFile(sourcePath(fmt::format("fixtures/rules/{}.yaml", GetParam()))),
                                  Extension::yaml, tree);
  ASSERT_FALSE(parsed.failure) << parsed.failure.value_or(Problem{}).message;
  std::set<bool> outcomes;
  for (const Node example : tree.root().items()) {
    checkCase(requireRule(GetParam()), example);
    outcomes.insert(example["at"].isArray());
  }
  EXPECT_EQ(outcomes.size(), 2U) << "a rule needs a failing and a passing case";
}

INSTANTIATE_TEST_SUITE_P(Rules, RuleCases, testing::ValuesIn(rulesWithCases()),
                         [](const auto& test) { return replaceAll(test.param, "-", "_"); });

TEST(Rules, EachIsExplained) {
  for (const Rule* rule : allRules()) {
    EXPECT_FALSE(rule->summary.empty() || rule->why.empty() || rule->example.empty()) << rule->name;
    EXPECT_EQ(findRule(rule->name), rule) << "two rules are named " << rule->name;
  }
}

TEST(Rules, TheManualsPageIsUpToDate) {
  const std::string page = sourcePath("docs/rules.md");
  if (environmentVariable("KITOOLS_UPDATE")) writeFileAtomically(page, renderRulesPage());
  EXPECT_TRUE(readFile(page) == renderRulesPage()) << "run KITOOLS_UPDATE=1 ./dev test";
}

TEST(Rules, RecordAnOutcomeForEachSubject) {
  const auto outcomeIn = [](const std::string& text) {
    const LintResult result = lintText(text, "a.yaml");
    const RuleOutcomes outcomes = countsOf(result, "ci-mismatch").outcomes;
    const ki::Run& run = *result.catalog.all<ki::Run>().at(0);
    return std::pair(outcomes.of(run), std::string(outcomes.obstacleFor(run).value_or("")));
  };
  EXPECT_THAT(outcomeIn(sample()), testing::Pair(RuleOutcome::passed, ""));
  EXPECT_THAT(outcomeIn(sample({{"1597178", "1590001"}})), testing::Pair(RuleOutcome::failed, ""));
  EXPECT_THAT(outcomeIn(sample({{"statistic: std", "statistic: iqr"}})),
              testing::Pair(RuleOutcome::skipped, "no std"));
}

TEST(Rules, ARuleThatLacksItsInputsCountsTheRunAsSkipped) {
  const LintResult result = lintText(sample({{"\"@matmul-case\"", Digest{}.text()}}), "a.yaml");
  for (const char* rule :
       {"operation-mismatch", "tolerance-exceeded", "faster-than-light", "comparator-mismatch"}) {
    EXPECT_EQ(countsOf(result, rule).checked, 0U) << rule;
    EXPECT_EQ(countsOf(result, rule).skipped, 1U) << rule;
  }
}

}  // namespace
}  // namespace ki::test
