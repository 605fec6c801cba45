#include "sources/samples/reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/csv.h"
#include "document/tool_json.h"
#include "model/slug.h"
#include "model/vocabulary.h"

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

/// Says why the commas of a column cannot be taken for decimal points, if it has any and they cannot.
std::string commaFault(const Column& column) {
  const auto withComma =
      std::ranges::find_if(column.cells, [](const Cell& cell) { return contains(cell.text, ","); });
  if (withComma == column.cells.end()) return "";
  const bool hasPoints =
      std::ranges::any_of(column.cells, [](const Cell& cell) { return contains(cell.text, "."); });
  const bool isProven = std::ranges::any_of(column.cells, [](const Cell& cell) {
    const size_t comma = cell.text.rfind(',');
    return comma != std::string::npos && (cell.text.size() - comma != 4 || cell.text.starts_with("0,"));
  });
  if (isProven && !hasPoints) return "";
  return fmt::format(
      "line {}: the comma in {} may be a decimal comma or may mark thousands; write plain numbers with a "
      "decimal point",
      withComma->place, quote(withComma->text));
}

/// Says why a column gives no samples, if it gives none. A bad value is not left out, since that would bias
/// the rest.
std::string readColumn(const Column& column, std::string_view placeNoun, std::string_view unit,
                       Benchmark& benchmark) {
  if (column.cells.empty()) return "it holds no samples";
  if (std::string fault = commaFault(column); !fault.empty()) return fault;
  const std::string words = slugOf(lowercase(replaceAll(replaceAll(column.header, "µ", "u"), "μ", "u")));
  const std::string_view last = split(words, '-').back();
  if (nanosecondsPer(last) && !unit.empty() && nanosecondsPer(last) != nanosecondsPer(unit))
    return fmt::format("its header says {}, and --unit says {}", last, unit);
  std::vector<double> samples;
  for (const auto& [place, text] : column.cells) {
    samples.push_back(readNumber(replaceAll(text, ",", ".")).orElse(0) * nanosecondsPer(unit).value_or(1));
    if (samples.back() <= 0 || samples.back() > kMaxSafeInteger)
      return fmt::format("{} {}: {} is not a time", placeNoun, place, quote(text));
  }
  if (samples.size() == 3 && samples[1] <= samples[0] && samples[0] <= samples[2])
    benchmark.notes.emplace_back(
        "if these three values are do_bench's quantiles, they are no samples; use return_mode=\"all\"");
  benchmark.takeSamples(std::move(samples));
  return "";
}

std::string readArray(std::string_view text, std::vector<Column>& columns) {
  Tree tree;
  if (std::string fault = parseToolJson(text, tree); !fault.empty()) return fault;
  if (std::string foreign = foreignTool(tree.root(), "samples"); !foreign.empty()) return foreign;
  if (!tree.root().isArray()) return "it is a JSON object, and not an array of numbers";
  Column& column = columns.emplace_back();
  for (const Node item : tree.root().items())
    column.cells.push_back(
        {column.cells.size() + 1,
         std::string(item.isString() ? item.text() : trim(JsonWriter().value(item).finish()))});
  return "";
}

std::string readTable(std::string_view text, std::vector<Column>& columns) {
  const CsvTable table = readCsv(text);
  if (!table.fault.empty() || table.rows.empty())
    return table.fault.empty() ? "it holds no samples" : table.fault;
  const std::vector<std::string>& first = table.rows[0].cells;
  // pandas writes its row numbers under an empty name, and may call a column "0".
  const bool hasIndex =
      first.size() > 1 && first[0].empty() && table.rows.size() > 1 && table.rows[1].cells[0] == "0";
  const bool hasHeader = hasIndex || std::ranges::none_of(first, [](const std::string& cell) {
                           return !cell.empty() && looksLikeValue(cell);
                         });
  columns.resize(first.size());
  for (const CsvRow& row : std::span(table.rows).subspan(hasHeader ? 1 : 0)) {
    const auto filled =
        static_cast<size_t>(std::find_if(row.cells.rbegin(), row.cells.rend(),
                                         [](const std::string& cell) { return !cell.empty(); })
                                .base() -
                            row.cells.begin());
    if (filled > (hasHeader || table.separator != ',' ? first.size() : 1)) {
      return fmt::format(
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
  return columns.empty() ? "it holds no samples" : "";
}

}  // namespace

BenchmarkFile readList(std::string_view text, std::string_view unit) {
  takePrefix(text, kUtf8Bom);
  const bool isJson = trim(text).starts_with('[') || trim(text).starts_with('{');
  std::vector<Column> columns;
  BenchmarkFile file{.method = kMethod,
                     .fault = isJson ? readArray(text, columns) : readTable(text, columns),
                     .isOneList = true};
  if (!file.fault.empty()) return file;
  for (const Column& column : columns) {
    Benchmark& benchmark = file.benchmarks.emplace_back();
    benchmark.name = column.header;
    // However one list is saved, it gives the same record. Of several, each is another implementation's.
    if (columns.size() > 1) benchmark.function = column.header;
    benchmark.fault = readColumn(column, isJson ? "item" : "line", unit, benchmark);
  }
  return file;
}

}  // namespace ki::samples
