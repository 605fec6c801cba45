#include "base/wording.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/parallel.h"

namespace ki {
namespace {

TEST(Wording, PrintableTextCannotSteerATerminalOrARunner) {
  EXPECT_EQ(printable("a\x1B[2Jb\n\xFF"), "a\\u001b[2Jb\\n\\xff");
  EXPECT_EQ(printable("x ##[error]y"), "x ##\\[error]y");
  EXPECT_EQ(printable("  ::error::x"), "  :\\:error::x");
  EXPECT_EQ(printable("µs · 😀"), "µs · 😀");
}

TEST(Wording, NumbersAreGroupedAndTimesScaled) {
  EXPECT_EQ(grouped(28224), "28,224");
  EXPECT_EQ(grouped(-1234567.5), "-1,234,567.5");
  EXPECT_EQ(formatTime(10900000), "10.9 ms");
  EXPECT_EQ(counted(1, "run") + counted(7857, "run"), "1 run7,857 runs");
}

TEST(Wording, OnlyACloseWordIsSuggested) {
  const std::vector<std::string_view> words = {"median", "mean", "minimum", "observedAt"};
  EXPECT_EQ(nearest("maen", words), "mean");
  EXPECT_EQ(nearest("observed_at", words), "observedAt");
  EXPECT_EQ(nearest("min", words), "minimum");
  EXPECT_EQ(nearest("throughput", words), std::nullopt);
}

TEST(Parallel, TheFirstFailureInOrderIsTheOneThrown) {
  const auto work = [](size_t index, size_t /*worker*/) {
    if (index >= 5) throw Error("item {}", index);
  };
  EXPECT_THAT([&] { parallelFor(100, 4, work); }, testing::ThrowsMessage<Error>("item 5"));
}

}  // namespace
}  // namespace ki
