#include "base/process.h"

#include <gtest/gtest.h>

#include "support/files.h"

namespace ki {
namespace {

TEST(Process, PassesArgumentsInputDirectoryAndEnvironment) {
  const ProcessResult result =
      runProcess({.arguments = {"sh", "-c", R"(cat; pwd; echo "$1 $A ${HOME-none}" >&2; echo c >&3; exit 7)",
                                "sh", "$(x) y"},
                  .input = "in ",
                  .directory = "/",
                  .environment = {{"A", "b"}, {"HOME", std::nullopt}},
                  .hasChannel = true});
  EXPECT_EQ(result.describe(), "exited with status 7");
  EXPECT_EQ(result.out, "in /\n");
  EXPECT_EQ(result.err, "$(x) y b none\n");
  EXPECT_EQ(result.channel, "c\n");
}

TEST(Process, CarriesMoreThanAPipeHolds) {
  const std::string input = std::string(3 << 20, 'x') + "end";
  EXPECT_EQ(runProcess({.arguments = {"cat"}, .input = input}).out, input);
  EXPECT_EQ(runProcess({.arguments = {"cat"}, .input = input, .keptBytes = 5}).out, "xxend");
  EXPECT_TRUE(runProcess({.arguments = {"true"}, .input = input}).succeeded());
}

TEST(Process, SaysHowItEnded) {
  EXPECT_EQ(runProcess({.arguments = {"./no-such-program"}}).describe(),
            "could not be started: No such file or directory");
  EXPECT_EQ(runProcess({.arguments = {"sh", "-c", "kill -9 $$"}}).describe(),
            "was killed by signal 9 (Killed)");
  EXPECT_EQ(runProcess({.arguments = {"yes"}, .timeLimitSeconds = 0.05, .keptBytes = 8}).ending,
            Ending::timedOut);
  EXPECT_EQ(runProcess({.arguments = {"sleep", "900"}, .cancelled = [] { return true; }}).ending,
            Ending::cancelled);
}

TEST(Process, TakesItsChildrenWithIt) {
  const test::TemporaryDirectory scratch;
  const std::string lock = scratch.write("lock", "");
  ASSERT_TRUE(
      runProcess({.arguments = {"sh", "-c", R"(exec 4<"$0"; flock 4; sleep 9000 &)", lock}}).succeeded());
  // The sleep holds the lock for as long as it lives.
  EXPECT_TRUE(runProcess({.arguments = {"flock", "--timeout", "60", lock, "true"}}).succeeded());
}

}  // namespace
}  // namespace ki
