#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ki {

/// A user's text inside a message: in double quotes, and cut short where it is long.
std::string quote(std::string_view text);

/// Text that is safe to show: nothing in it can steer a terminal or a CI runner, and it is valid UTF-8.
std::string printable(std::string_view text);

/// "1,234,567", with at most three decimals.
std::string grouped(double value);
std::string grouped(std::integral auto count) {
  return grouped(static_cast<double>(count));
}

/// "1 run", "7,857 runs". `plural` defaults to the noun and an s.
std::string counted(size_t count, std::string_view noun, std::string_view plural = {});

/// Nanoseconds in the unit that suits them, to four digits: "10.9 ms".
std::string formatTime(double nanoseconds);

/// A ratio to three digits, or whole: "12.8×", "2,000×".
std::string formatFactor(double factor);

/// "a, b and c". Past `limit` items, the rest are counted.
std::string listOf(const std::vector<std::string>& items, std::string_view conjunction = "and",
                   size_t limit = 20);
/// The same for a list of `total` items, of which only the first `limit` + 1 need be given.
std::string listOfFirst(const std::vector<std::string>& items, size_t total, std::string_view conjunction,
                        size_t limit);

/// The candidate that `word` is most likely a misspelling of, if one is close.
std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates);

/// `did you mean "x"?`, or nothing.
std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace ki
