#include "document/csv.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/strings.h"
#include "base/unicode.h"
#include "document/foreign_text.h"

namespace ki {
namespace {

struct CsvReading {
  CsvTable table;
  CsvRow row;
};

void takeCell(void* bytes, size_t size, void* reading) {
  std::string& cell = static_cast<CsvReading*>(reading)->row.cells.emplace_back();
  if (size > 0) cell.assign(static_cast<const char*>(bytes), size);
}

void takeRow(int /*ending*/, void* reading) {
  auto& [table, row] = *static_cast<CsvReading*>(reading);
  if (!std::ranges::all_of(row.cells, &std::string::empty)) table.rows.push_back(row);
  row.cells.clear();
}

}  // namespace

OrObstacle<CsvTable> readCsv(std::string_view text) {
  takePrefix(text, kUtf8Bom);
  if (const auto problem = findForeignText(text)) return obstacle("{}; {}", problem->message, problem->help);
  CsvReading reading;
  std::string_view first = trim(text);
  first = takeLine(first);
  reading.table.separator = contains(first, "\t") ? '\t' : contains(first, ";") ? ';' : ',';

  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> release(&parser, csv_free);
  csv_set_delim(&parser, reading.table.separator);
  csv_set_space_func(&parser, [](unsigned char c) { return static_cast<int>(c == ' '); });
  bool isSound = true;
  while (isSound && !text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    ++reading.row.line;
    isSound = csv_parse(&parser, line.data(), line.size(), takeCell, takeRow, &reading) == line.size();
  }
  if (!isSound || csv_fini(&parser, takeCell, takeRow, &reading) != 0)
    return obstacle("line {}: a quote is out of place, or not closed", reading.row.line);
  return std::move(reading.table);
}

}  // namespace ki
