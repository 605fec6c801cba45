#include <gmock/gmock.h>

#include "base/strings.h"
#include "fix/fix.h"
#include "support/export.h"
#include "support/files.h"
#include "support/fixing.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* kSampleInterval = "[1597178, 1602822]";

std::string draftWith(const Edits& edits = {}) {
  std::string text = readFile(sourcePath("fixtures/rules/sample.yaml"));
  for (const char* name : {"matmul", "matmul-case", "tiled", "events", "h100"})
    text = replaceAll(text, fmt::format("\"@{}\"", name), fmt::format("name:{}", name));
  for (const auto& [from, to] : edits) text = edited(text, from, to);
  return text;
}

std::string obstaclesIn(std::vector<Input> files) {
  std::string obstacles;
  for (const Fix& fix : planFixes({std::move(files)}).left) obstacles += fix.obstacle + "\n";
  return obstacles;
}

TEST(Fixes, NamesBecomeDigests) {
  EXPECT_EQ(fixText("a.yaml", draftWith()), sample());
  EXPECT_EQ(fixText("a.yaml", draftWith({{"name:tiled", "\"name:t\\x69led\""}})),
            fixText("a.yaml", draftWith({{"name:tiled", "\"name:tiled\""}})));
  EXPECT_EQ(fixText("a.yaml", sample()), sample());
}

TEST(Fixes, AByteOrderMarkBeforeTheFirstKeyStays) {
  const auto marked = [](const std::string& text) { return "\uFEFF" + text.substr(text.find("projects:")); };
  const std::string fixed = fixText("a.yaml", marked(draftWith()));
  EXPECT_EQ(fixed, marked(sample()));
  EXPECT_EQ(rulesOf(lintText(fixed, "a.yaml")), Strings{});
}

TEST(Fixes, AnEditCascadesToTheRun) {
  for (const auto& edit : Edits{{"maximum: 65536", "maximum: 32768"}, {"PCIe", "SXM"}, {"Apache-2.0", "MIT"}})
    EXPECT_EQ(fixText("a.yaml", edited(sample(), edit.first, edit.second)), sample({edit})) << edit.first;
}

TEST(Fixes, OnlyTheEndsOfAnIntervalChange) {
  const auto listed = [](const char* low, const char* high) {
    return Edits{{kSampleInterval, fmt::format("\n              - {} # low\n              - {}", low, high)}};
  };
  EXPECT_EQ(fixText("a.yaml", draftWith(listed("1.5e6", "&high 1700000"))),
            sample(listed("1597178", "&high 1602822")));
}

TEST(Fixes, AnAnchoredNameMendsItsAliases) {
  const Edits shared = {{"specDigest: name:matmul", "specDigest: *op"},
                        {"SpecDigest: name", "SpecDigest: &op name"}};
  const std::string fixed = fixText("a.yaml", draftWith(shared));
  EXPECT_THAT(fixed, HasSubstr("specDigest: *op"));
  EXPECT_EQ(rulesOf(lintText(fixed, "a.yaml")), Strings{});
}

TEST(Fixes, AMeasurementIsNeverEditedThroughAnAlias) {
  const std::string text =
      sample({{kSampleInterval, "[&low 14400, 1602822]"}, {"value: 14400", "value: *low"}});
  EXPECT_EQ(fixText("a.yaml", text), text);
  EXPECT_THAT(obstaclesIn({Input::fromText("a.yaml", text)}), HasSubstr("YAML alias"));
}

TEST(Fixes, ANameMustMeanOneManifest) {
  const auto operation = [](const char* family) {
    const std::string text = draftWith({{"family: gemm", family}});
    return text.substr(0, text.find("workloads:"));
  };
  const std::string text = draftWith();
  const size_t start = text.find("workloads:");
  const Input workload = Input::fromText("w.yaml", text.substr(start, text.find("implementations:") - start));
  const Input gemm = Input::fromText("a.yaml", operation("family: gemm"));
  const Input gemv = Input::fromText("b.yaml", operation("family: gemv"));
  EXPECT_EQ(planFixes({{workload}, {gemm}}).made.size(), 1U);
  EXPECT_THAT(obstaclesIn({gemm, gemv, workload}), HasSubstr("2 operations are named \"matmul\""));
  EXPECT_EQ(obstaclesIn({gemv, Input::fromText("own.yaml", text)}), "");
  EXPECT_THAT(obstaclesIn({Input::fromText("a.yaml", draftWith({{"name:h100", "name:h10"}}))}),
              HasSubstr("no environment is named \"h10\"; did you mean \"h100\"?"));
  EXPECT_THAT(obstaclesIn({gemm, Input::fromText("own.yaml", draftWith({{"family:", "famly:"}}))}),
              HasSubstr("the operation that it may mean has errors"));
}

TEST(Fixes, JsonLinesAreMendedLineByLine) {
  const std::string stack =
      manifestOf("ImplementationRevision",
                 R"({"projectRevision": {"version": "1"}, "operation": {"specDigest": "name:matmul"},)"
                 R"("callable": {"language": "cuda"}, "licensing": {},)"
                 R"("support": {"hardwareArchitectures": [], "dtypes": []}})");
  const std::string line(trim(stack));
  const FixResult result = planFixes({{Input::fromText("a.jsonl", "\xEF\xBB\xBF" + line + "\r\n\r\n" + line)},
                                      {Input::fromText("c.yaml", sample())}});
  ASSERT_EQ(result.made.size(), 2U);
  EXPECT_EQ(result.made[1].line, 3U);
  EXPECT_EQ(result.files[0].after, replaceAll(result.files[0].before, "name:matmul", result.made[0].value));
}

TEST(Fixes, TheRegistrysClaimsStay) {
  const std::string rows = edited(exportOf(sample({{kSampleInterval, "[1590001, 1609999]"}})), "PCIe", "SXM");
  EXPECT_THAT(rulesOf(lintText(rows, "a.jsonl")),
              ::testing::IsSupersetOf({"ci-mismatch", "digest-mismatch"}));
  EXPECT_EQ(fixText("a.jsonl", rows), rows);
}

TEST(Fixes, ACompressedFileStays) {
  const std::string packed = compressed(edited(sample(), "PCIe", "SXM"));
  EXPECT_EQ(fixText("a.yaml.zst", packed), packed);
  EXPECT_EQ(obstaclesIn({Input::fromText("a.yaml.zst", packed)}), "the file is compressed\n");
}

TEST(Fixes, AFileThatChangedMeanwhileIsNotOverwritten) {
  const TemporaryDirectory directory;
  const std::string path = directory.write("a.yaml", draftWith());
  const FixResult result = planFixes({{Input{path, true}}});
  directory.write("a.yaml", "newer");
  EXPECT_ANY_THROW(writeFixes(result));
  EXPECT_EQ(readFile(path), "newer");
}

}  // namespace
}  // namespace ki::test
