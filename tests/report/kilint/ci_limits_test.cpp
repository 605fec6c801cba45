#include <gmock/gmock.h>

#include "document/json.h"
#include "report/kilint/formats.h"

namespace ki::test {
namespace {

/// More warnings than any service shows, and after them one error.
LintResult floodOfFindings() {
  std::vector<Finding> findings(
      kMostSarifResults + 1,
      {.rule = "imprecise-mean", .severity = Severity::warning, .message = "wide", .path = "a"});
  findings.push_back({.rule = "syntax", .message = "the one error", .path = "z"});
  return {.findings = std::move(findings)};
}

TEST(CiLimits, SarifKeepsTheErrorsAndSaysWhatItLeftOut) {
  Tree tree;
  const std::string log = renderSarif({floodOfFindings()});
  const Node run = parseTrustedJson(log, tree).at("/runs/0");
  EXPECT_EQ(run["results"].items().size(), kMostSarifResults);
  EXPECT_EQ(run.at("/results/0/ruleId").text(), "syntax");
  EXPECT_THAT(std::string(run.at("/invocations/0/toolExecutionNotifications/0/message/text").text()),
              ::testing::HasSubstr("leaves out 2 findings"));
}

TEST(CiLimits, TheStepSummaryStaysUnderOneMebibyte) {
  const std::string summary = renderStepSummary({floodOfFindings()});
  EXPECT_LT(summary.size(), size_t{1} << 20U);
  EXPECT_NE(summary.find("the one error"), std::string::npos);
  EXPECT_NE(summary.find(" more rows."), std::string::npos);
}

}  // namespace
}  // namespace ki::test
