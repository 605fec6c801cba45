#include "document/foreign_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"

namespace ki {
namespace {

using namespace std::string_view_literals;

const char* wideEncoding(std::string_view text) {
  if (text.starts_with("\xFF\xFE\0\0"sv) || text.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) return "UTF-16";
  const bool alternates = text.size() >= 4 && (text[0] == 0) != (text[1] == 0) &&
                          (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0);
  return alternates ? "UTF-16" : nullptr;
}

}  // namespace

std::optional<Problem> findWrongEncoding(std::string_view text) {
  if (const char* encoding = wideEncoding(text)) {
    return problemAt(InputRule::syntax, 0, fmt::format("the file is {}, not UTF-8", encoding),
                     fmt::format("save it as UTF-8, or convert it with: iconv -f {} -t UTF-8", encoding));
  }
  const size_t at = findInvalidUtf8(text);
  if (at == std::string_view::npos) return {};
  if (text.starts_with("\x1F\x8B")) {
    return problemAt(InputRule::syntax, 0, "the file is compressed with gzip",
                     "decompress it, or compress it with zstd");
  }
  return problemAt(InputRule::syntax, at,
                   fmt::format("the byte 0x{:02X} is not UTF-8; the text looks like Latin-1 or Windows-1252",
                               static_cast<unsigned char>(text[at])),
                   "save it as UTF-8, or convert it with: iconv -f WINDOWS-1252 -t UTF-8");
}

std::optional<Problem> findBareCarriageReturn(std::string_view text) {
  for (size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1)) {
    if (text.substr(at, 2) == "\r\n") continue;
    return problemAt(InputRule::syntax, at, "a carriage return ends this line, without a line feed",
                     "save the file with LF or CRLF line ends");
  }
  return {};
}

std::optional<Problem> findPasteMarks(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    const auto start = static_cast<size_t>(line.data() - text.data());
    if (line.starts_with("```") || line.starts_with("~~~")) {
      return Problem{InputRule::syntax,
                     {.span = Span{start, start + line.size()}},
                     "this is a Markdown code fence",
                     "keep only the lines between the fences"};
    }
    const size_t indent = std::min(line.find_first_not_of(" -"), line.size());
    if (line.substr(indent).starts_with("\u00A0")) {
      return problemAt(InputRule::syntax, start + indent, "this line is indented with a no-break space",
                       "replace each one with a plain space");
    }
  }
  return {};
}

std::optional<Problem> findGitLeftovers(std::string_view text) {
  if (text.starts_with("version https://git-lfs.")) {
    return problemAt(InputRule::syntax, 0, "this is a Git LFS pointer, not the file itself",
                     "run git lfs pull; in GitHub Actions, check out with lfs: true");
  }
  for (const std::string_view marker : {"<<<<<<<", ">>>>>>>"}) {
    for (size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1)) {
      if (at > 0 && text[at - 1] != '\n') continue;
      return Problem{InputRule::syntax,
                     {.span = Span{at, at + marker.size()}},
                     "this is a merge-conflict marker",
                     "resolve the conflict, and remove the markers"};
    }
  }
  return {};
}

}  // namespace ki
