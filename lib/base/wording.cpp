#include "base/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"

namespace ki {
namespace {

/// Controls, and the invisible marks that reorder or break a line.
bool isUnprintable(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point <= 0x9F) || point == 0x61C || point == 0xFEFF ||
         (point >= 0x200B && point <= 0x200F) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

/// Edits between two words, where swapping neighbours is one.
size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

std::string withoutStyle(std::string_view word) {
  std::string plain = lowercase(word);
  std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return plain;
}

std::string withoutTrailingZeros(std::string decimal) {
  decimal.erase(decimal.find_last_not_of('0') + 1);
  if (decimal.ends_with('.')) decimal.pop_back();
  return decimal;
}

}  // namespace

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 100;
  if (text.size() <= kLongest) return fmt::format("\"{}\"", text);
  return fmt::format("\"{}…\"", cutToFit(text, kLongest - 20));
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::string_view from = text;
    const char32_t point = takeCodePoint(text);
    if (point == kInvalidCodePoint) {
      out += fmt::format("\\x{:02x}", static_cast<unsigned char>(from.front()));
    } else if (point == '\n' || point == '\r' || point == '\t') {
      out += point == '\n' ? "\\n" : point == '\r' ? "\\r" : "\\t";
    } else if (isUnprintable(point)) {
      out += fmt::format("\\u{:04x}", static_cast<uint32_t>(point));
    } else if ((point == '[' && out.ends_with("##")) || (point == ':' && trim(out) == ":")) {
      // GitHub's runner obeys "##[" anywhere in a line, and "::" at its start.
      out.append("\\").push_back(from.front());
    } else {
      out.append(from.substr(0, from.size() - text.size()));
    }
  }
  return out;
}

std::string grouped(double value) {
  const double size = std::abs(value);
  if (!(size < 1e18) || (size > 0 && size < 1e-3)) return formatNumber(value);
  std::string out = withoutTrailingZeros(fmt::format("{:.3f}", size));
  for (size_t at = std::min(out.find('.'), out.size()); at > 3; at -= 3) out.insert(at - 3, 1, ',');
  return fmt::format("{}{}", value < 0 ? "-" : "", out);
}

std::string counted(size_t count, std::string_view noun, std::string_view plural) {
  const std::string number = grouped(count);
  if (count == 1) return fmt::format("{} {}", number, noun);
  return plural.empty() ? fmt::format("{} {}s", number, noun) : fmt::format("{} {}", number, plural);
}

std::string formatFactor(double factor) {
  return factor < 999 ? fmt::format("{:.3g}×", factor) : grouped(std::round(factor)) + "×";
}

std::string formatTime(double nanoseconds) {
  for (const char* unit : {"ns", "µs", "ms"}) {
    if (std::abs(nanoseconds) < 999.95) return fmt::format("{:.4g} {}", nanoseconds, unit);
    nanoseconds /= 1000;
  }
  return fmt::format("{:.4g} s", nanoseconds);
}

std::string listOf(const std::vector<std::string>& items, std::string_view conjunction, size_t limit) {
  return listOfFirst(items, items.size(), conjunction, limit);
}

std::string listOfFirst(const std::vector<std::string>& items, size_t total, std::string_view conjunction,
                        size_t limit) {
  const size_t shown = total > limit + 1 ? limit : total;
  std::string out;
  for (size_t i = 0; i < shown; ++i) {
    if (i > 0) out += i + 1 == total ? fmt::format(" {} ", conjunction) : ", ";
    out += items[i];
  }
  if (shown < total) out += fmt::format(" {} {} more", conjunction, total - shown);
  return out;
}

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates) {
  constexpr size_t kLongestWord = 64;
  if (word.empty() || word.size() > kLongestWord) return {};
  const std::string plain = withoutStyle(word);
  const size_t allowed = std::clamp<size_t>(plain.size() / 3, 1, 4);
  std::optional<std::string_view> best;
  size_t fewest = allowed + 2;
  for (const std::string_view candidate : candidates) {
    const std::string other = withoutStyle(candidate);
    size_t edits = editDistance(plain, other);
    if (edits >= std::min(plain.size(), other.size()) || edits > allowed) {
      // A shortened word, such as "pass", is close too, but any misspelling is closer.
      if (plain.size() < 3 || !(other.starts_with(plain) || (other.size() >= 3 && plain.starts_with(other))))
        continue;
      edits = allowed + 1;
    } else if (other.starts_with(plain)) {
      edits = std::min<size_t>(edits, 1);
    }
    if (edits < fewest) {
      fewest = edits;
      best = candidate;
    }
  }
  return best;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates) {
  const auto match = nearest(word, candidates);
  return match ? fmt::format("did you mean \"{}\"?", *match) : "";
}

}  // namespace ki
