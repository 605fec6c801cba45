#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "analysis/cohorts.h"
#include "base/strings.h"
#include "report/kilint/formats.h"
#include "rules/statistics/interval.h"
#include "support/files.h"
#include "support/linting.h"

namespace ki::test {
namespace {

std::vector<Strings> readTsv(const std::string& path) {
  const std::string text = readFile(path);
  std::string_view rest = text;
  takeLine(rest);
  std::vector<Strings> rows;
  while (!rest.empty()) {
    const std::vector<std::string_view> cells = split(takeLine(rest), '\t');
    rows.emplace_back(cells.begin(), cells.end());
  }
  return rows;
}

class RealRecords : public testing::Test {
 protected:
  void SetUp() override {
    if (!corpusPath("")) GTEST_SKIP() << kNoCorpus;
  }
  static std::string path(std::string_view name) { return corpusPath(name).value_or(""); }

  static void expectListedFindings(const LintResult& result, std::string_view corpus) {
    std::set<std::string> expected;
    for (const Strings& row : readTsv(path("findings.tsv"))) {
      if (row[0] == corpus) expected.insert(row[1] + " " + row[2]);
    }
    std::set<std::string> found;
    for (const Finding& finding : result.findings)
      found.insert(fmt::format("{} {}", finding.rule, finding.subject.value_or(Digest{}).text()));
    EXPECT_EQ(found, expected);
  }
};

TEST_F(RealRecords, TheExportsDigestsAndKeysAreReproducedAndItsFindingsAreThoseListed) {
  const LintResult result = lintPaths({path("catalog.jsonl.zst")}, {}, 2);
  EXPECT_EQ(result.summary.runs, 7857U + 722U);
  EXPECT_EQ(result.summary.verifiedDigests, 4 * 7857U + 3 * 722U);
  EXPECT_EQ(countsOf(result, "comparison-key-mismatch").checked, 7857U + 722U);
  expectListedFindings(result, "catalog");

  const LintResult serial = lintPaths({path("catalog.jsonl.zst")}, {}, 1);
  EXPECT_TRUE(renderLintJson({serial}) == renderLintJson({result}));
}

TEST_F(RealRecords, KernelBenchHasTheListedDigestsKeysRanksAndFindings) {
  const LintResult result = lintPaths({path("kernelbench.jsonl.zst")});
  expectListedFindings(result, "kernelbench");
  std::map<std::string, Strings> rows;
  for (const Cohort& cohort : cohortsOf(result.catalog)) {
    for (const Ranked& ranked : cohort.ranking) {
      const ki::Run& run = *ranked.run;
      const std::string id(run.externalId.view());
      rows[id] = {id,
                  run.digest.text(),
                  cohort.key.text(),
                  run.workload()->operation()->digest.text(),
                  run.workload()->digest.text(),
                  run.implementation()->digest.text(),
                  run.protocol()->digest.text(),
                  run.environment()->digest.text(),
                  std::to_string(ranked.rank)};
    }
  }
  EXPECT_EQ(rows.size(), 988U);
  for (const Strings& row : readTsv(path("kernelbench-expected.tsv"))) EXPECT_EQ(rows[row[0]], row);
}

TEST_F(RealRecords, FlashInferAndLigerHaveTheListedFindings) {
  for (const std::string name : {"flashinfer", "liger"})
    expectListedFindings(lintPaths({path(name + ".jsonl.zst")}), name);
}

TEST_F(RealRecords, EveryKernelBenchIntervalIsCaughtOnceItIsTenPercentNarrower) {
  const LintResult result = lintPaths({path("kernelbench.jsonl.zst")});
  size_t caught = 0;
  for (const ki::Run* run : result.catalog.all<ki::Run>()) {
    ki::Run narrow;
    narrow.measurements = run->measurements;
    Timing& timing = narrow.timing.emplace(run->timing.value_or(Timing{}));
    for (Figure* end : {&timing.low, &timing.high})
      *end = std::round(*timing.mean + 0.9 * (**end - *timing.mean));
    narrow.references = run->references;
    caught += isRightForMean(IntervalClaim(narrow, result.evidence)) ? 0 : 1;
  }
  EXPECT_EQ(caught, 988U);
}

TEST(RegistryExamples, HaveNoFindings) {
  const auto clone = environmentVariable("KITOOLS_KERNELINDEX");
  if (!clone) GTEST_SKIP() << "KITOOLS_KERNELINDEX is not set";
  Discovery files = discover({*clone + "/registry/examples", *clone + "/registry/submissions"});
  std::erase_if(files.inputs, [](const Input& input) { return contains(input.name, "/invalid/"); });
  const LintResult result = lintInputs(files.inputs);
  EXPECT_THAT(pointersOf(result), testing::IsEmpty());
  EXPECT_GE(result.summary.runs, 2U);
}

TEST_F(RealRecords, EachSavedPageVerifiesAgainstThePublishedRecords) {
  const LintResult result = lintPaths({path("pages")}, {sourcePath("fixtures/records")});
  EXPECT_THAT(rulesOf(result), testing::IsEmpty());
  EXPECT_EQ(result.summary.verifiedDigests, 20U);
  EXPECT_EQ(countsOf(result, "comparison-key-mismatch").checked, 5U);
  EXPECT_EQ(countsOf(result, "claim-mismatch").checked, 10U);
}

}  // namespace
}  // namespace ki::test
