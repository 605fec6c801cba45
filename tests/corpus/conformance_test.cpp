#include <gmock/gmock.h>

#include "base/strings.h"
#include "document/json.h"
#include "document/pointer.h"
#include "identity/canonical.h"
#include "support/files.h"
#include "support/linting.h"

namespace ki::test {
namespace {

template <typename Check>
void forEachCase(const std::string& path, size_t atLeast, const Check& check) {
  const std::string text = readFile(path);
  size_t count = 0;
  for (std::string_view rest = text; !rest.empty(); ++count) {
    Tree tree;
    check(parseTrustedJson(takeLine(rest), tree));
  }
  EXPECT_GE(count, atLeast);
}

void checkVerdict(Node example) {
  SCOPED_TRACE(fmt::format("{} {}", example["id"].text(), example["why"].text()));
  const LintResult result = lintText(std::string(example["text"].text()),
                                     fmt::format("a.{}", example["format"].text()), inputRules());
  const std::string_view expected = example["expect"].text();
  if (result.summary.errors == 0) {
    ASSERT_NE(expected, "reject");
    EXPECT_EQ(result.catalog.records().front()->digest.text(), example["digest"].text());
    return;
  }
  ASSERT_NE(expected, "accept") << result.findings.front().message;
  if (expected != "reject" || !example["pointer"].isString() || result.findings.front().rule != "schema")
    return;
  EXPECT_TRUE(std::ranges::any_of(
      result.findings,
      [&](const Finding& finding) { return isWithin(finding.place.pointer, example["pointer"].text()); }))
      << example["pointer"].text() << " against " << testing::PrintToString(pointersOf(result));
}

TEST(Corpus, EveryDocumentGetsTheRegistrysVerdictAndDigest) {
  const auto path = corpusPath("conformance.jsonl");
  if (!path) GTEST_SKIP() << kNoCorpus;
  forEachCase(*path, 1500, checkVerdict);
}

TEST(Corpus, EveryRfc8785VectorHolds) {
  const auto path = corpusPath("jcs.jsonl");
  if (!path) GTEST_SKIP() << kNoCorpus;
  forEachCase(*path, 2000, [](Node vector) {
    Tree tree;
    ASSERT_FALSE(parseJson(vector["input"].text(), tree)) << vector["input"].text();
    EXPECT_EQ(canonical(tree.root()), vector["canonical"].text());
  });
}

}  // namespace
}  // namespace ki::test
