#include "report/common/paragraph.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"

namespace ki {

std::string wrapped(const std::string& lead, std::string_view text, size_t columns) {
  const size_t indent = displayWidth(lead);
  const std::string plain = printable(text);
  std::string out = lead;
  size_t column = indent;
  for (const std::string_view word : split(plain, ' ')) {
    // A CI runner obeys a line that starts with two colons.
    if (column > indent && column + 1 + displayWidth(word) > columns && !word.empty() &&
        !word.starts_with("::")) {
      out.append("\n").append(indent, ' ');
      column = indent;
    }
    out.append(column > indent ? " " : "").append(word);
    column += displayWidth(word) + (column > indent ? 1 : 0);
  }
  return out + "\n";
}

}  // namespace ki
