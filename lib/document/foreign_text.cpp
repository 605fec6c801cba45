#include "document/foreign_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"
#include "document/input.h"

namespace ki {

std::optional<Problem> findWrongEncoding(std::string_view text) {
  // ASCII that was saved in a wider encoding is valid UTF-8, but starts with a NUL beside a letter.
  const size_t at = std::min(findInvalidUtf8(text), text.substr(0, 2).find('\0'));
  if (at == std::string_view::npos) return {};
  if (text.starts_with("\x1F\x8B")) {
    return problemAt(InputRule::syntax, 0, "the file is compressed with gzip",
                     "decompress it, or compress it with zstd");
  }
  return problemAt(
      InputRule::syntax, at,
      fmt::format("the text is not UTF-8 at the byte 0x{:02X}", static_cast<unsigned char>(text[at])),
      "save the file as UTF-8");
}

std::optional<Problem> findForeignText(std::string_view text) {
  std::optional<Problem> problem = findWrongEncoding(text);
  if (!problem) return findGitLeftovers(text);
  const auto line = std::ranges::count(text.substr(0, problem->place.span->begin), '\n') + 1;
  problem->message = fmt::format("line {}: {}", line, problem->message);
  return problem;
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
  if (isLfsPointer(text)) {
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
