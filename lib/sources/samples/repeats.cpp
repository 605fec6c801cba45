#include "sources/samples/repeats.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "base/wording.h"
#include "schema/instant.h"

namespace ki::samples {
namespace {

bool hasStep(const std::vector<double>& numbers, double step) {
  return std::ranges::adjacent_find(numbers, [&](double one, double next) {
           return std::abs(next - one - step) > 1e-9 * std::abs(step);
         }) == numbers.end();
}

bool isSweep(const std::vector<double>& numbers) {
  if (numbers.size() < 3 ||
      !(std::ranges::is_sorted(numbers) || std::ranges::is_sorted(numbers, std::greater())))
    return false;
  const auto [least, most] = std::minmax(numbers.front(), numbers.back());
  return most >= 2 * least || (numbers.size() > 3 && hasStep(numbers, numbers[1] - numbers[0]));
}

}  // namespace

Repeats::Repeats(const Table& table) : table_(table) {
  for (const Column& column : table.columns) {
    Traits traits{Heading(column.header), false, isSweep(column.numbers)};
    if (column.filled > 0 && !column.notNumber && !column.empty && column.isWhole()) {
      const bool rises =
          std::ranges::adjacent_find(column.numbers, std::greater_equal()) == column.numbers.end();
      traits.isCounter = traits.heading.namesCounter || (table.hasIndex && traits_.empty())
                             ? rises
                             : column.header.empty() && column.numbers[0] <= 1 && hasStep(column.numbers, 1);
    }
    traits_.push_back(std::move(traits));
  }
}

bool Repeats::tellsRowsApart(size_t other, size_t chosen) const {
  const Column& column = table_.columns[other];
  const auto& [heading, isCounter, isSwept] = traits_[other];
  if (column.filled == 0 || isCounter) return false;
  // A label on some rows marks them out. One on the first row alone is of the whole table.
  if (!column.unlikeFirst) return column.hasGap || (column.empty && column.filled > 1 && !heading.namesTime);
  if (column.numbers.empty())
    return !ToolTime::parse(column.first->text) &&
           !(heading.namesReading && contains(column.first->text, ":"));
  if ((heading.namesTime && !heading.namesSize) || heading.namesReading ||
      (heading.namesRate && !column.isWhole()))
    return false;
  if (column.notNumber || heading.namesCounter || heading.namesSize || isSwept) return true;
  // What is left is another implementation's times only if it looks like the chosen ones.
  const int decimals = table_.columns[chosen].decimals;
  return traits_[chosen].heading.namesTime || (column.isWhole() && decimals > 0) ||
         (column.decimals <= 2 && decimals == 4);
}

OrObstacle<> Repeats::check(size_t chosen) const {
  const Traits& own = traits_[chosen];
  const bool isAlone = std::ranges::count_if(table_.columns, &Column::filled) == 1;
  if (isAlone) return {};
  if (own.isCounter) return obstacle("it only numbers the rows");
  if (own.heading.namesSize && table_.columns[chosen].isWhole())
    return obstacle("it holds sizes, and not times");
  for (size_t other = 0; other < traits_.size(); ++other) {
    if (other == chosen || !tellsRowsApart(other, chosen)) continue;
    const Column& column = table_.columns[other];
    const bool isOddLabel = column.notNumber && !column.numbers.empty();
    const bool isOddlyEmpty =
        column.empty && !column.hasGap && (!column.unlikeFirst || traits_[other].heading.namesCounter);
    const Column::Cell cell = isOddLabel     ? *column.notNumber
                              : isOddlyEmpty ? *column.empty
                                             : column.unlikeFirst.value_or(*column.first);
    return obstacle(
        "line {}: {} is {} there, which tells the rows apart, so this is a table and no list of repeated "
        "timings of one thing; save those timings alone, or import a sweep with kiimport triton, nvbench, "
        "gbench or pytest",
        cell.place, column.header.empty() ? fmt::format("column {}", other + 1) : quote(column.header),
        cell.text.empty() ? "empty" : quote(cell.text));
  }
  return {};
}

}  // namespace ki::samples
