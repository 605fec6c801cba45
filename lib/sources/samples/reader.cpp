#include "sources/samples/reader.h"

#include <algorithm>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/csv.h"
#include "model/slug.h"
#include "model/vocabulary.h"
#include "sources/timing_files/import.h"

namespace ki::samples {
namespace {

constexpr TimingMethod kMethod = {
    "A list of samples", "", "sample_list",
    "The author gave the time of each call. The warm-up, and the state of the cache, are not stated."};

struct Cell {
  /// Its line, or its place in an array.
  size_t place = 0;
  std::string text;
};

struct Column {
  std::string header;
  std::vector<Cell> cells;
};

/// Whether a cell was meant as a value, if perhaps a bad one.
bool looksLikeValue(std::string_view cell) {
  const std::string word = lowercase(cell);
  return isDigit(word[0]) || contains("+-.,#", word.substr(0, 1)) || word == "nan" || word == "inf" ||
         word == "infinity" || word == "null" || word == "none";
}

/// An obstacle if a column has commas that cannot be taken for decimal points.
OrObstacle<> checkCommas(const Column& column) {
  const auto withComma =
      std::ranges::find_if(column.cells, [](const Cell& cell) { return contains(cell.text, ","); });
  if (withComma == column.cells.end()) return {};
  const bool hasPoints =
      std::ranges::any_of(column.cells, [](const Cell& cell) { return contains(cell.text, "."); });
  const bool isProven = std::ranges::any_of(column.cells, [](const Cell& cell) {
    const size_t comma = cell.text.rfind(',');
    return comma != std::string::npos && (cell.text.size() - comma != 4 || cell.text.starts_with("0,"));
  });
  if (isProven && !hasPoints) return {};
  return obstacle(
      "line {}: the comma in {} may be a decimal comma or may mark thousands; write plain numbers with a "
      "decimal point",
      withComma->place, quote(withComma->text));
}

/// A bad value is an obstacle, since to leave it out would bias the rest.
OrObstacle<BenchmarkTimes> readColumn(const Column& column, std::string_view placeNoun, std::string_view unit,
                                      Benchmark& benchmark) {
  if (column.cells.empty()) return obstacle("it holds no samples");
  if (const OrObstacle<> commas = checkCommas(column); !commas) return tl::unexpected(commas.error());
  const std::string words = slugOf(lowercase(replaceAll(replaceAll(column.header, "µ", "u"), "μ", "u")));
  const std::string_view last = split(words, '-').back();
  if (nanosecondsPer(last) && !unit.empty() && nanosecondsPer(last) != nanosecondsPer(unit))
    return obstacle("its header says {}, and --unit says {}", last, unit);
  std::vector<double> samples;
  for (const auto& [place, text] : column.cells) {
    samples.push_back(readNumber(replaceAll(text, ",", ".")).orElse(0) * nanosecondsPer(unit).value_or(1));
    if (samples.back() <= 0 || samples.back() > kMaxSafeInteger)
      return obstacle("{} {}: {} is not a time", placeNoun, place, quote(text));
  }
  if (samples.size() == 3 && samples[1] <= samples[0] && samples[0] <= samples[2])
    benchmark.notes.emplace_back(
        "if these three values are do_bench's quantiles, they are no samples; use return_mode=\"all\"");
  return timesOf(std::move(samples));
}

OrObstacle<std::vector<Column>> readArray(Node array) {
  if (!array.isArray()) return obstacle("it is a JSON object, and not an array of numbers");
  std::vector<Column> columns(1);
  std::vector<Cell>& cells = columns[0].cells;
  for (const Node item : array.items())
    cells.push_back({cells.size() + 1,
                     std::string(item.isString() ? item.text() : trim(JsonWriter().value(item).finish()))});
  return columns;
}

OrObstacle<std::vector<Column>> readTable(const CsvTable& table) {
  if (table.rows.empty()) return obstacle("it holds no samples");
  const std::vector<std::string>& first = table.rows[0].cells;
  // pandas writes its row numbers under an empty name, and may call a column "0".
  const bool hasIndex =
      first.size() > 1 && first[0].empty() && table.rows.size() > 1 && table.rows[1].cells[0] == "0";
  const bool hasHeader = hasIndex || std::ranges::none_of(first, [](const std::string& cell) {
                           return !cell.empty() && looksLikeValue(cell);
                         });
  std::vector<Column> columns(first.size());
  for (const CsvRow& row : std::span(table.rows).subspan(hasHeader ? 1 : 0)) {
    const auto filled =
        static_cast<size_t>(std::find_if(row.cells.rbegin(), row.cells.rend(),
                                         [](const std::string& cell) { return !cell.empty(); })
                                .base() -
                            row.cells.begin());
    if (filled > (hasHeader || table.separator != ',' ? first.size() : 1)) {
      return obstacle(
          "line {}: it has {}, and no header names them all; write one number a line, with a decimal point "
          "and no decimal comma",
          row.line, counted(filled, "cell"));
    }
    for (size_t index = 0; index < filled; ++index) {
      if (!row.cells[index].empty()) columns[index].cells.push_back({row.line, row.cells[index]});
    }
  }
  for (size_t index = 0; index < first.size(); ++index)
    columns[index].header =
        hasHeader && !first[index].empty() ? first[index] : fmt::format("column {}", index + 1);
  if (hasIndex) columns.erase(columns.begin());
  std::erase_if(columns, [](const Column& column) { return column.cells.empty(); });
  if (columns.empty()) return obstacle("it holds no samples");
  return columns;
}

}  // namespace

OrObstacle<BenchmarkFile> readList(std::string_view text, const ImportRequest& request) {
  takePrefix(text, kUtf8Bom);
  const bool isJson = trim(text).starts_with('[') || trim(text).starts_with('{');
  Tree tree;
  const auto columns =
      isJson ? parseOutputOf("samples", text, tree).and_then(readArray) : readCsv(text).and_then(readTable);
  if (!columns) return tl::unexpected(columns.error());
  BenchmarkFile file{.method = kMethod, .isOneList = true};
  for (const Column& column : *columns) {
    Benchmark& benchmark = file.benchmarks.emplace_back();
    benchmark.name = column.header;
    // However one list is saved, it gives the same record. Of several, each is another implementation's.
    if (columns->size() > 1) benchmark.function = column.header;
    benchmark.times = readColumn(column, isJson ? "item" : "line", request.flags.one(kUnitFlag), benchmark);
  }
  return file;
}

}  // namespace ki::samples

namespace ki {
extern const Source kSampleList = timingFileSource<samples::readList>("samples");
}  // namespace ki
