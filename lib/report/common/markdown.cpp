#include "report/common/markdown.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.h"
#include "base/wording.h"

namespace ki {

// Character references, unlike backslashes, mean the same in and out of a table.
std::string markdownEscaped(std::string_view text) {
  constexpr std::string_view kMarkup = "\\`*_~[]<>&|#@$!";
  const std::string plain = printable(text);
  std::string out;
  for (size_t at = 0; at < plain.size(); ++at) {
    const char c = plain[at];
    const bool startsLink = (c == ':' && plain[at + 1] == '/') ||
                            (c == '.' && at >= 3 && lowercase(plain.substr(at - 3, 3)) == "www");
    if (startsLink || kMarkup.find(c) != std::string_view::npos) {
      out += fmt::format("&#{};", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  return out;
}

std::string markdownTable(size_t mostBytes, const std::vector<TableRow>& rows) {
  std::string out = "\n";
  for (size_t index = 0; index < rows.size(); ++index) {
    std::string line = "|";
    for (const std::string& cell : rows[index]) line += fmt::format(" {} |", markdownEscaped(cell));
    if (out.size() + line.size() > mostBytes)
      return out + fmt::format("\n… and {}.\n", counted(rows.size() - index, "more row"));
    out.append(line).append("\n");
    if (index == 0) out += fmt::format("|{}|\n", fmt::join(TableRow(rows[0].size(), "---"), "|"));
  }
  return out;
}

}  // namespace ki
