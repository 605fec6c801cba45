#include "sources/samples/table.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/csv.h"
#include "document/json.h"
#include "sources/timing_files/benchmark.h"

namespace ki::samples {
namespace {

constexpr size_t kMostValues = 10'000'000;
constexpr size_t kMostColumns = 256;

tl::unexpected<std::string> tooManyValues() {
  return obstacle("it has over {}, which is more than a list may have", counted(kMostValues, "value"));
}

/// A tree would take several times the memory of the numbers, so one is built only to name a fault.
OrObstacle<Table> readArray(std::string_view text) {
  Table table{.columns = std::vector<Column>(1), .isArray = true};
  Column& column = table.columns[0];
  size_t depth = 0;
  size_t count = 0;
  const auto take = [&](const Token& token) {
    if (depth == 1 && !token.closes() && ++count <= kMostValues) {
      const std::string_view written = text.substr(token.span.begin, token.span.end - token.span.begin);
      column.add(count, token.text.empty() ? written : token.text);
    }
    if (token.opens()) ++depth;
    if (token.closes()) --depth;
  };
  const auto end = trim(text).starts_with('[') ? scanJson(text, take) : std::nullopt;
  if (count > kMostValues) return tooManyValues();
  if (end && trim(text.substr(*end)).empty()) return table;
  Tree tree;
  const OrObstacle<Node> parsed = parseOutputOf("samples", text, tree);
  if (!parsed) return tl::unexpected(parsed.error());
  if (parsed->isArray()) return obstacle("item {}: it is too large to be a time", count + 1);
  return obstacle("it is a JSON object, and not an array of numbers");
}

class TableReader {
 public:
  explicit TableReader(const CsvText& csv) : csv_(csv) {}

  OrObstacle<Table> read() {
    OrObstacle<> read = csv_.forEachRow([&](const CsvRow& row) {
      if (!first_) {
        first_ = row;
        return OrObstacle<>();
      }
      return (table_.columns.empty() ? begin(row.cells[0]) : OrObstacle<>()).and_then([&] {
        return add(row);
      });
    });
    if (read && first_ && table_.columns.empty()) read = begin("");
    if (!read) return tl::unexpected(read.error());
    return std::move(table_);
  }

 private:
  /// Decides what the first row is, given the first cell of the second.
  OrObstacle<> begin(std::string_view below) {
    std::vector<std::string_view> names;
    for (const std::string& cell : first_->cells) names.push_back(plainCell(cell));
    if (names.size() > kMostColumns)
      return obstacle("line {}: it has {}; write one number a line", first_->line,
                      counted(names.size(), "cell"));
    table_.columns.resize(names.size());
    // pandas writes its row numbers under an empty name, and may call a column "0".
    table_.hasIndex = names.size() > 1 && names[0].empty() && below == "0";
    const bool isHeader = table_.hasIndex || std::ranges::none_of(names, looksLikeValue);
    std::string_view comments = trim(csv_.comments);
    if (!comments.empty())
      table_.notes.push_back(
          fmt::format("the comment above line {} was taken for a header: {}", first_->line, quote(comments)));
    if (isHeader) {
      table_.notes.push_back(
          fmt::format("line {} was taken for a header: {}", first_->line,
                      quote(fmt::format("{}", fmt::join(names, std::string(1, csv_.separator))))));
    } else {
      // np.savetxt writes its header as a comment.
      const size_t start = comments.find_last_of("\r\n") + 1;
      const bool namesColumns =
          names.size() > 1 && !comments.empty() &&
          static_cast<size_t>(std::ranges::count(comments.substr(start), csv_.separator)) + 1 == names.size();
      names = namesColumns ? split(trim(comments.substr(start)).substr(1), csv_.separator)
                           : std::vector<std::string_view>();
      if (namesColumns) comments = comments.substr(0, start);
    }
    table_.comments = comments;
    for (size_t index = 0; index < names.size(); ++index)
      table_.columns[index].header = plainCell(names[index]);
    // Where nothing names the columns, a comma may be a decimal comma.
    width_ = names.empty() && csv_.separator == ',' ? 1 : table_.columns.size();
    return isHeader ? OrObstacle<>() : add(*first_);
  }

  OrObstacle<> add(const CsvRow& row) {
    size_t filled = row.cells.size();
    while (filled > 0 && plainCell(row.cells[filled - 1]).empty()) --filled;
    if (filled > width_) {
      return obstacle(
          "line {}: it has {}, and no header names them all; write one number a line, with a decimal point "
          "and no decimal comma",
          row.line, counted(filled, "cell"));
    }
    values_ += filled;
    if (values_ > kMostValues) return tooManyValues();
    const bool isMissingValue = row.cells.size() == 1 && row.cells[0].empty();
    for (size_t index = 0; (filled > 0 || isMissingValue) && index < width_; ++index)
      table_.columns[index].add(row.line, index < filled ? plainCell(row.cells[index]) : "");
    return {};
  }

  const CsvText& csv_;
  std::optional<CsvRow> first_;
  size_t width_ = 0;
  size_t values_ = 0;
  Table table_;
};

}  // namespace

OrObstacle<Table> readTable(std::string_view text) {
  takePrefix(text, kUtf8Bom);
  if (trim(text).starts_with('[') || trim(text).starts_with('{')) return readArray(text);
  return CsvText::open(text).and_then([](const CsvText& csv) { return TableReader(csv).read(); });
}

}  // namespace ki::samples
