#include "document/csv.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/foreign_text.h"

namespace ki {
namespace {

struct CsvReading {
  const std::function<OrObstacle<>(const CsvRow&)>& take;
  CsvRow row;
  OrObstacle<> outcome;
};

void takeCell(void* bytes, size_t size, void* reading) {
  constexpr size_t kMostCells = 16384;  // As in a spreadsheet.
  auto& [take, row, outcome] = *static_cast<CsvReading*>(reading);
  if (!outcome) return;
  std::string& cell = row.cells.emplace_back();
  if (size > 0) cell.assign(static_cast<const char*>(bytes), size);
  if (row.cells.size() > kMostCells)
    outcome = obstacle("line {}: it has over {}", row.line, counted(kMostCells, "cell"));
}

void takeRow(int /*ending*/, void* reading) {
  auto& [take, row, outcome] = *static_cast<CsvReading*>(reading);
  // A lone cell is empty only as "", which is how pandas writes a missing value.
  if (outcome && (row.cells.size() == 1 || !std::ranges::all_of(row.cells, &std::string::empty)))
    outcome = take(row);
  row.cells.clear();
}

/// A spreadsheet's #N/A or #DIV/0! is a value, and "#" alone may name a column of row numbers.
bool isCsvComment(std::string_view line) {
  if (!takePrefix(line, "#") || line.find_first_of(",;\t") == 0) return false;
  const std::string_view cell = line.substr(0, line.find_first_of(",;\t"));
  return cell != "N/A" && (cell.starts_with(' ') || !(cell.ends_with('!') || cell.ends_with('?')));
}

}  // namespace

OrObstacle<CsvText> CsvText::open(std::string_view text) {
  takePrefix(text, kUtf8Bom);
  if (const auto problem = findForeignText(text)) return obstacle("{}; {}", problem->message, problem->help);
  std::string_view rows = text;
  std::string_view first;
  while (!rows.empty()) {
    const size_t end = std::min(rows.find_first_of("\r\n"), rows.size() - 1) + 1;
    first = rows.substr(0, end);
    if (!trim(first).empty() && !isCsvComment(trim(first))) break;
    rows.remove_prefix(end);
  }
  return CsvText{text.substr(0, text.size() - rows.size()), rows,
                 contains(first, "\t")  ? '\t'
                 : contains(first, ";") ? ';'
                                        : ','};
}

OrObstacle<> CsvText::forEachRow(const std::function<OrObstacle<>(const CsvRow&)>& take) const {
  CsvReading reading{take, {static_cast<uint32_t>(std::ranges::count(comments, '\n'))}};
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> release(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char c) { return static_cast<int>(c == ' '); });
  bool isSound = true;
  for (std::string_view text = rows; isSound && reading.outcome && !text.empty();) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    ++reading.row.line;
    isSound = csv_parse(&parser, line.data(), line.size(), takeCell, takeRow, &reading) == line.size();
  }
  if (reading.outcome && (!isSound || csv_fini(&parser, takeCell, takeRow, &reading) != 0))
    return obstacle("line {}: a quote is out of place, or not closed", reading.row.line);
  return reading.outcome;
}

}  // namespace ki
