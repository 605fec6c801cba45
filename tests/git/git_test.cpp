#include "git/git.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "base/error.h"
#include "base/strings.h"
#include "support/files.h"

namespace ki {
namespace {

class GitTest : public testing::Test {
 protected:
  void SetUp() override { git({"init", "--quiet"}); }

  std::string git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(),
                     {"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"});
    const ProcessResult result =
        runProcess({.arguments = std::move(arguments),
                    .directory = directory,
                    .environment = {{"GIT_COMMITTER_DATE", "2026-03-05T00:38:15-08:00"},
                                    {"GIT_CONFIG_GLOBAL", "/dev/null"},
                                    {"GIT_DIR", std::nullopt},
                                    {"GIT_INDEX_FILE", std::nullopt}}});
    EXPECT_TRUE(result.succeeded()) << result.err;
    return std::string(trim(result.out));
  }

  std::string commit(const std::string& name, std::string_view content) const {
    scratch.write(name, content);
    git({"add", "--all"});
    git({"commit", "--quiet", "--message", "change"});
    return git({"rev-parse", "HEAD"});
  }

  Git repository() const { return Git::rootedAt(directory).value(); }

  test::TemporaryDirectory scratch;
  std::string directory = scratch.path();
};

TEST_F(GitTest, ReadsAnyNameAndAnyBytes) {
  const std::string binary("a\0\n\r\n", 5);
  commit("-a\tb\nc é", binary);
  const auto entries = repository().listTree(commit("empty", ""));
  ASSERT_EQ(entries.size(), 2U);
  EXPECT_EQ(entries[0].path, "-a\tb\nc é");
  EXPECT_EQ(repository().readBlobs({entries[1].blob, entries[0].blob}),
            (std::vector<std::string>{"", binary}));
  EXPECT_THROW(repository().readBlobs({std::string(40, '1')}), Error);
}

TEST_F(GitTest, ResolvesCommitsAndNothingElse) {
  EXPECT_EQ(repository().resolveCommit("HEAD"), std::nullopt);
  const std::string first = commit("a", "1");
  EXPECT_EQ(repository().resolveCommit(first.substr(0, 8)), first);
  for (const char* revision : {"", "--all", "^HEAD", "HEAD:a", "HEAD..HEAD", "missing"}) {
    EXPECT_EQ(repository().resolveCommit(revision), std::nullopt) << revision;
  }
  EXPECT_THROW(repository().history("--all"), Error);
  EXPECT_EQ(repository().history(first).at(0).instant, "2026-03-05T08:38:15.000Z");
}

TEST_F(GitTest, TakesPathsLiterally) {
  const std::string star = commit("*", "1");
  const std::string option = commit("--all", "1");
  const std::string head = commit("b", "1");
  EXPECT_EQ(repository().lastChange(head, "*").at(0), star);
  EXPECT_EQ(repository().lastChange(head, "--all").at(0), option);
  EXPECT_TRUE(repository().lastChange(head, ":/b").empty());
}

TEST_F(GitTest, TakesNoFolderForTheRepositoryAroundIt) {
  std::filesystem::create_directory(directory + "/inner");
  EXPECT_FALSE(Git::rootedAt(directory + "/inner"));
  EXPECT_FALSE(repository().isShallow());
}

}  // namespace
}  // namespace ki
