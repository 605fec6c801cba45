#include <gmock/gmock.h>

#include "base/paths.h"

namespace ki::test {
namespace {

TEST(Patterns, CoverFilesAndWhatIsBelowThem) {
  for (const char* pattern : {"a", "a/", "./a", "/a", "a/**", "**", "**/c.json", "a/**/b/*.json", "?/[a-c]"})
    EXPECT_TRUE(patternCovers(pattern, "a/b/c.json")) << pattern;
  for (const char* pattern : {"b", "*.json", "a/*.json", "a/b/c", "a/b/c.json/d", "A", "**/*.yaml"})
    EXPECT_FALSE(patternCovers(pattern, "a/b/c.json")) << pattern;
  EXPECT_TRUE(patternCovers("run[1].json", "run[1].json"));
}

TEST(Paths, BelowMeansWholeNames) {
  EXPECT_EQ(pathBelow("/a", "/a/b/c"), "b/c");
  EXPECT_EQ(pathBelow("/", "/a"), "a");
  EXPECT_EQ(pathBelow("/a", "/a"), "");
  EXPECT_EQ(pathBelow("/a", "/ab"), std::nullopt);
}

}  // namespace
}  // namespace ki::test
