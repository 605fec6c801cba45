#include "sources/timing_files/words.h"

#include "base/strings.h"
#include "base/unicode.h"

namespace ki {
namespace {

bool isInNameWord(char c) {
  return isLower(c) || isUpper(c) || isDigit(c);
}

/// A prefix is no word of its own, so mSec, BFloat16 and MiB stay whole, and kHalf does not.
size_t sizeOfNameWord(std::string_view text) {
  size_t size = 1;
  for (; size < text.size() && isInNameWord(text[size]); ++size) {
    const bool isHump = isUpper(text[size]) &&
                        (isLower(text[size - 1]) || (size + 1 < text.size() && isLower(text[size + 1])));
    const bool isPrefix = size == 1 ? isUpper(text[0]) || contains("munbc", text.substr(0, 1))
                                    : size == 2 && text.substr(1, 2) == "iB";
    if (isHump && !isPrefix) break;
  }
  return size;
}

}  // namespace

bool NameWord::isAmong(std::string_view words) const {
  for (size_t at = words.find(text); !text.empty() && at != std::string_view::npos;
       at = words.find(text, at + 1)) {
    const size_t end = at + text.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

std::vector<NameWord> nameWordsOf(std::string_view text) {
  // No real name is longer, and a word takes many times the memory of its letters.
  constexpr size_t kMostBytes = 65536;
  const std::string plain = replaceAll(replaceAll(cutToFit(text, kMostBytes), "µ", "u"), "μ", "u");
  std::vector<NameWord> words;
  std::string brackets(1, '\0');
  for (std::string_view rest = plain; !rest.empty();) {
    const char first = rest[0];
    const std::string_view part = rest.substr(0, isInNameWord(first) ? sizeOfNameWord(rest) : 1);
    rest.remove_prefix(part.size());
    if (isInNameWord(first) || first == '/' || first == '%') {
      words.push_back({first == '/' ? "per" : lowercase(part), lowercase(part) == part, brackets.back()});
    } else if (contains("([<", part)) {
      brackets += first;
    } else if (contains(")]>", part) && brackets.size() > 1) {
      brackets.pop_back();
    } else if (first == '\'' && rest.starts_with("s ")) {
      rest.remove_prefix(1);
    }
  }
  return words;
}

}  // namespace ki
