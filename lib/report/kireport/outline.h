#pragma once

#include <string>
#include <vector>

#include "report/common/palette.h"
#include "report/common/table.h"

namespace ki {

/// A piece of a report for people. Its text is plain, and each format escapes it.
struct Block {
  /// The rows of `fields` are a label and a text. Those of a `table` start with its header.
  enum class Kind : uint8_t { title, heading, paragraph, command, fields, table };

  Kind kind = Kind::paragraph;
  std::string text;
  std::vector<TableRow> rows;
  /// For a table, an 'l' or an 'r' for each column.
  std::string alignment;
};

using Outline = std::vector<Block>;

std::string renderText(const Outline& outline, const Palette& palette);
std::string renderMarkdown(const Outline& outline);

}  // namespace ki
