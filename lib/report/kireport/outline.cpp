#include "report/kireport/outline.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "report/common/markdown.h"
#include "report/common/paragraph.h"

namespace ki {
namespace {

constexpr size_t kTextColumns = 110;

std::string renderFields(const std::vector<TableRow>& rows) {
  size_t width = 8;
  for (const TableRow& row : rows) width = std::max(width, displayWidth(printable(row[0])));
  std::string out;
  for (const TableRow& row : rows)
    out += wrapped(fmt::format("  {:<{}}  ", printable(row[0]), width), row[1], kTextColumns);
  return out;
}

std::string renderTextBlock(const Block& block, const Palette& palette) {
  if (block.kind == Block::Kind::title) return palette.bold(printable(block.text)) + "\n";
  if (block.kind == Block::Kind::heading) return "\n" + palette.bold(printable(block.text)) + "\n";
  if (block.kind == Block::Kind::paragraph) return wrapped("  ", block.text, kTextColumns);
  if (block.kind == Block::Kind::command) return fmt::format("    {}\n", printable(block.text));
  if (block.kind == Block::Kind::fields) return renderFields(block.rows);
  const std::string table = renderTable(block.rows, block.alignment);
  std::string out;
  for (std::string_view lines = table; !lines.empty();) out += fmt::format("  {}\n", takeLine(lines));
  return out;
}

std::string renderMarkdownBlock(const Block& block) {
  if (block.kind == Block::Kind::title) return fmt::format("# {}\n", markdownEscaped(block.text));
  if (block.kind == Block::Kind::heading) return fmt::format("\n## {}\n", markdownEscaped(block.text));
  if (block.kind == Block::Kind::paragraph) return fmt::format("\n{}\n", markdownEscaped(block.text));
  // A command follows a paragraph, so its indent makes it code, in which nothing is markup.
  if (block.kind == Block::Kind::command) return fmt::format("\n    {}\n", printable(block.text));
  if (block.kind == Block::Kind::table) return markdownTable(SIZE_MAX, block.rows);
  std::string out = "\n";
  for (const TableRow& row : block.rows)
    out += fmt::format("- **{}**: {}\n", markdownEscaped(trim(row[0])), markdownEscaped(row[1]));
  return out;
}

}  // namespace

std::string renderText(const Outline& outline, const Palette& palette) {
  std::string out;
  for (const Block& block : outline) out += renderTextBlock(block, palette);
  return out;
}

std::string renderMarkdown(const Outline& outline) {
  std::string out;
  for (const Block& block : outline) out += renderMarkdownBlock(block);
  return out;
}

}  // namespace ki
