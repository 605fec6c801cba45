#include "base/shell.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/wording.h"

namespace ki {

std::string shellWord(std::string_view path) {
  const auto isPlain = [](char c) {
    return isLower(c) || isUpper(c) || isDigit(c) || contains("_-+./:,", {&c, 1});
  };
  std::string word = fmt::format("{}{}", path.starts_with('-') && path != "-" ? "./" : "", path);
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return word;
  if (printable(word) == word) return fmt::format("'{}'", replaceAll(word, "'", R"('\'')"));
  std::string escaped;
  for (const char c : word)
    escaped += isPlain(c) ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  return fmt::format("$'{}'", escaped);
}

}  // namespace ki
