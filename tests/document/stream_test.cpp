#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>

#include "base/error.h"
#include "base/strings.h"
#include "document/limits.h"
#include "support/files.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

std::string projectLine(size_t number) {
  return manifestOf("SoftwareProject", fmt::format(R"({{"name":"P{}"}})", number)) + "\n";
}

std::string projectLines(size_t count) {
  std::string lines;
  for (size_t number = 0; number < count; ++number) lines += projectLine(number);
  return lines;
}

TEST(JsonLines, ABadLineFiveMegabytesInIsFoundByAnyNumberOfJobs) {
  const std::string head = projectLines(50000);
  ASSERT_GT(head.size(), 5000000U);
  const std::string text = head + "{\"kind\": oops}\n" + projectLine(50000);
  for (const size_t jobs : {1, 4}) {
    const LintResult result =
        lintInputs({Input::fromText("a", text), Input::fromText("b", compressed(text))}, {}, jobs);
    EXPECT_THAT(positionsOf(result), testing::ElementsAre("syntax 50001:10", "syntax 50001:10"));
    EXPECT_EQ(result.summary.manifests, 50001U);
  }
}

TEST(JsonLines, BlankLinesCrlfAndABadFirstLineLoseNothing) {
  const LintResult result =
      lintText("{\"apiVersion\":\r\n\r\n" + replaceAll(projectLines(2), "\n", "\r\n \r\n") + "7", "a.jsonl");
  EXPECT_THAT(positionsOf(result), testing::ElementsAre("syntax 1:15", "unrecognized-document 7:1"));
  EXPECT_EQ(result.summary.manifests, 2U);
}

TEST(JsonLines, ALongLineIsRefusedAndTheRestIsRead) {
  for (const size_t size : {kMaxManifestBytes + 1, 3 * kMaxManifestBytes}) {
    const LintResult result =
        lintText(projectLine(0) + std::string(size, '[') + "\n" + projectLine(1) + "{", "a.jsonl");
    EXPECT_THAT(positionsOf(result), testing::ElementsAre("limit-exceeded 2:1", "syntax 4:2"));
    EXPECT_EQ(result.summary.manifests, 2U);
  }
}

TEST(Zstd, ATruncatedStreamNeverPasses) {
  for (const size_t lines : {1, 20000}) {
    const std::string packed = compressed(projectLines(lines));
    for (const size_t size : {size_t{4}, packed.size() / 2, packed.size() - 1}) {
      const LintResult result = lintText(packed.substr(0, size), "a.jsonl.zst");
      ASSERT_THAT(rulesOf(result), testing::ElementsAre("syntax")) << lines << " " << size;
      EXPECT_THAT(result.findings[0].message, testing::HasSubstr("truncated"));
    }
  }
  EXPECT_THAT(rulesOf(lintText(compressed(projectLines(2)) + "junk after it", "a.jsonl.zst")),
              testing::ElementsAre("syntax"));
}

TEST(Limits, EachIsRefused) {
  const auto refused = testing::ElementsAre("limit-exceeded");
  EXPECT_THAT(rulesOf(lintText(std::string(400000, '['))), refused);
  EXPECT_THAT(rulesOf(lintText("a: " + std::string(400000, '['), "a.yaml")), refused);
  EXPECT_THAT(rulesOf(lintText(projectLine(0) + std::string(kMaxManifestBytes, ' '))), refused);
  EXPECT_THAT(rulesOf(lintText(compressed("a: " + std::string(kMaxFileBytes, 'x')), "a.yaml.zst")), refused);
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 40; ++level)
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  EXPECT_THAT(rulesOf(lintText(bomb, "a.yaml")), refused);
}

TEST(Limits, AListMayBeLargerThanOneManifest) {
  const std::string items = replaceAll(projectLines(12000), "\n", ",\n");
  const LintResult result = lintText("[\n" + items + projectLine(0) + "]");
  EXPECT_THAT(rulesOf(result), testing::IsEmpty());
  EXPECT_EQ(result.summary.manifests, 12000U);
}

TEST(Directories, OtherFilesAreCountedAndBrokenOnesReported) {
  const TemporaryDirectory directory;
  directory.write("é/a.JSON", projectLine(0));
  directory.write("b.ndjson.zst", compressed(projectLines(3)));
  directory.write("action.yml", "runs: {using: composite}\n---\nx: !Ref y\n");
  directory.write("notes.txt", "not: [a record");
  directory.write("README.md", "{");
  directory.write(".hidden/c.json", "{");
  directory.write("broken.json", "{");
  directory.write("wrapped.json", "{\"record\":" + projectLine(9) + "}");
  ASSERT_EQ(::mkfifo((directory.path() + "/pipe.json").c_str(), 0600), 0);
  std::filesystem::create_directory_symlink(".", directory.path() + "/loop");
  std::filesystem::create_symlink(sourcePath("fixtures/records/regnet.json"),
                                  directory.path() + "/outside.json");

  const LintResult result = lintPaths({directory.path()});
  EXPECT_THAT(rulesOf(result), testing::ElementsAre("syntax", "unrecognized-document"));
  EXPECT_EQ(result.summary.files, 4U);
  EXPECT_EQ(result.summary.skippedFiles, 4U);
  EXPECT_EQ(result.summary.manifests, 3U);

  std::filesystem::create_symlink("self.json", directory.path() + "/self.json");
  EXPECT_THAT([&] { lintPaths({directory.path()}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("self.json")));
}

}  // namespace
}  // namespace ki::test
