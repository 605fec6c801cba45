#include <gmock/gmock.h>

#include "base/paths.h"
#include "base/pattern_set.h"

namespace ki::test {
namespace {

TEST(Patterns, CoverFilesAndWhatIsBelowThem) {
  for (const char* pattern : {"a", "a/", "./a", "/a", "a/**", "**", "**/c.json", "a/**/b/*.json", "?/[a-c]"})
    EXPECT_TRUE(PatternSet({pattern}).covers("a/b/c.json")) << pattern;
  for (const char* pattern : {"b", "*.json", "a/*.json", "a/b/c", "a/b/c.json/d", "A", "**/*.yaml"})
    EXPECT_FALSE(PatternSet({pattern}).covers("a/b/c.json")) << pattern;
  EXPECT_TRUE(PatternSet({"run[1].json"}).covers("run[1].json"));
}

TEST(Patterns, ShareStepsWithoutMixingThem) {
  const PatternSet set({"a/b/x", "a/*/y", "**/z/**/w"});
  std::vector<bool> used(3);
  EXPECT_TRUE(set.covers("a/b/y", &used));
  EXPECT_THAT(used, testing::ElementsAre(false, true, false));
  EXPECT_FALSE(set.covers("a/c/x"));
  EXPECT_TRUE(set.covers("q/z/z/r/w/file"));
  EXPECT_TRUE(PatternSet({"a/*/y"}).reaches("a/b"));
  EXPECT_FALSE(PatternSet({"a/*/y"}).reaches("b"));
}

TEST(Paths, BelowMeansWholeNames) {
  EXPECT_EQ(pathBelow("/a", "/a/b/c"), "b/c");
  EXPECT_EQ(pathBelow("/", "/a"), "a");
  EXPECT_EQ(pathBelow("/a", "/a"), "");
  EXPECT_EQ(pathBelow("/a", "/ab"), std::nullopt);
}

}  // namespace
}  // namespace ki::test
