#include "sources/triton/report.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/strings.h"
#include "base/wording.h"
#include "sources/timing_files/heading.h"

namespace ki::triton {
namespace {

constexpr size_t kMostCells = 100'000;

OrObstacle<> readHeader(const CsvRow& row, Report& report) {
  std::set<std::string_view> names;
  for (const std::string& cell : row.cells) {
    const std::string_view name = plainCell(cell);
    if (!name.empty() && !names.insert(name).second)
      return obstacle("line {}: two columns are named {}", row.line, quote(name));
    report.columns.emplace_back().header = name;
  }
  if (names.size() < 2 || std::ranges::all_of(names, looksLikeValue) ||
      looksLikeValue(report.columns[0].header))
    return obstacle(
        "line {}: it does not name a size and a provider with a comma between them, as perf_report's CSV "
        "does; import a list of times with kiimport samples",
        row.line);
  return {};
}

OrObstacle<> readRow(const CsvRow& row, Report& report) {
  const size_t width = report.columns.size();
  if (row.cells.size() < width || !std::all_of(row.cells.begin() + width, row.cells.end(),
                                               [](const std::string& cell) { return cell.empty(); }))
    return obstacle("line {}: it has {}, and the header has {}", row.line, counted(row.cells.size(), "cell"),
                    width);
  if ((report.rows.size() + 1) * width > kMostCells)
    return obstacle("line {}: a report may have {}; import it in parts", row.line,
                    counted(kMostCells, "cell"));
  CsvRow plain{row.line};
  for (size_t index = 0; index < width; ++index) {
    Column& column = report.columns[index];
    const std::string_view cell = plainCell(row.cells[index]);
    if (column.header.empty() && index > 0 && !cell.empty())
      return obstacle("line {}: the header does not name the column of {}", row.line, quote(cell));
    // The first column has no name where pandas wrote its row numbers.
    if (column.header.empty()) continue;
    if (report.rows.empty() && !looksLikeValue(cell)) {
      if (const Heading heading(cell); heading.namesRate || (heading.unit && !heading.unit->empty()))
        return obstacle("line {}: {} is a unit; put it in the header, as in \"Torch (ms)\"", row.line,
                        quote(cell));
    }
    column.add(row.line, cell);
    plain.cells.emplace_back(cell);
  }
  report.rows.push_back(std::move(plain));
  return {};
}

/// Older files do not mark where the sizes end, so a column is held against the last, which is a provider's.
bool holdsSizes(const Column& column, const Column& last) {
  if (ProviderHeader(column.header).label && ProviderHeader(last.header).label) return false;
  const Heading heading(column.header);
  if (heading.namesTime && !heading.namesSize) return false;
  if (const auto label = ProviderHeader(last.header).label;
      label && (label->empty() || Heading(*label).namesTime || !Heading(*label).unit))
    return true;
  if (column.numbers.empty()) return column.first && !looksLikeValue(column.first->text);
  if (column.notNumber || column.empty) return false;
  const bool isNamed = heading.namesSize && heading.unit;
  if (!column.isWhole())
    return column.decimals <= 2 && (last.decimals == 4 || (isNamed && !column.unlikeFirst));
  return isNamed || !last.isWhole() ||
         (column.numbers.size() > 1 &&
          std::ranges::all_of(column.numbers, [](double size) { return std::fmod(size, 16) == 0; }));
}

}  // namespace

ProviderHeader::ProviderHeader(std::string_view header) : name(header) {
  int depth = 0;
  for (size_t at = header.size(); header.ends_with(')') && at-- > 1;) {
    depth += header[at] == ')' ? 1 : header[at] == '(' ? -1 : 0;
    if (depth > 0) continue;
    if (header[at - 1] == ' ') {
      name = trim(header.substr(0, at));
      label = header.substr(at + 1, header.size() - at - 2);
    }
    break;
  }
}

OrObstacle<Report> Report::read(std::string_view text, const std::vector<std::string>& axes) {
  Report report;
  const OrObstacle<> read = CsvText::open(text).and_then([&](const CsvText& csv) {
    report.comments = csv.comments;
    return csv.forEachRow([&](const CsvRow& row) {
      return report.columns.empty() ? readHeader(row, report) : readRow(row, report);
    });
  });
  if (!read) return tl::unexpected(read.error());
  if (report.rows.empty()) return obstacle("it has no row of figures");
  std::vector<Column>& columns = report.columns;
  std::erase_if(columns, [](const Column& column) { return column.header.empty(); });
  report.sizes = 1;
  for (size_t index = 1; index + 1 < columns.size(); ++index) {
    const bool isAxis = std::ranges::any_of(axes, [&](const std::string& axis) {
      return lowercase(axis).ends_with("=" + lowercase(columns[index].header));
    });
    if (isAxis || (report.sizes == index && holdsSizes(columns[index], columns.back())))
      report.sizes = index + 1;
  }
  const Heading first(columns[0].header);
  if ((first.namesTime && !first.namesSize && !columns[0].isWhole()) || first.namesRate ||
      (!columns[0].isWhole() && columns.back().isWhole() && Heading(columns.back().header).namesSize))
    return obstacle("its first column, {}, holds figures, where perf_report writes a size",
                    quote(columns[0].header));
  for (const Column& column : columns) {
    if (const OrObstacle<> commas = column.numbers.empty() ? OrObstacle<>() : column.checkCommas(); !commas)
      return tl::unexpected(commas.error());
  }
  return report;
}

}  // namespace ki::triton
