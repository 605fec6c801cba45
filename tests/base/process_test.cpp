#include "base/process.h"

#include <gtest/gtest.h>

namespace ki {
namespace {

TEST(Process, PassesArgumentsInputDirectoryAndEnvironment) {
  const ProcessResult result = runProcess(
      {.arguments = {"sh", "-c", R"(cat; pwd; echo "$1 $A ${HOME-none}" >&2;  exit 7)", "sh", "$(x) y"},
       .input = "in ",
       .directory = "/",
       .environment = {{"A", "b"}, {"HOME", std::nullopt}}});
  EXPECT_EQ(result.describe(), "exited with status 7");
  EXPECT_EQ(result.out, "in /\n");
  EXPECT_EQ(result.err, "$(x) y b none\n");
}

TEST(Process, CarriesMoreThanAPipeHolds) {
  const std::string input = std::string(3 << 20, 'x') + "end";
  EXPECT_EQ(runProcess({.arguments = {"cat"}, .input = input}).out, input);
  EXPECT_TRUE(runProcess({.arguments = {"true"}, .input = input}).succeeded());
}

TEST(Process, SaysHowItEnded) {
  EXPECT_EQ(runProcess({.arguments = {"./no-such-program"}}).describe(),
            "could not be started: No such file or directory");
  EXPECT_EQ(runProcess({.arguments = {"sh", "-c", "kill -9 $$"}}).describe(),
            "was killed by signal 9 (Killed)");
}

}  // namespace
}  // namespace ki
