#include "sources/timing_files/column.h"

#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "sources/timing_files/words.h"

namespace ki {

std::string_view plainCell(std::string_view cell) {
  const char* start = nullptr;
  const char* end = nullptr;
  while (!cell.empty()) {
    const char* here = cell.data();
    const char32_t point = takeCodePoint(cell);
    if (isEcmaSpace(point) || (point >= 0x200B && point <= 0x200F)) continue;
    if (start == nullptr) start = here;
    end = cell.data();
  }
  return {start, end};
}

Figure numberInCell(std::string_view cell) {
  return readNumber(replaceAll(cell, ",", "."));
}

bool looksLikeValue(std::string_view cell) {
  if (cell.empty() || cell == "#") return false;
  if (contains("+-.,#?", cell.substr(0, 1)) ||
      NameWord{lowercase(cell)}.isAmong(
          "nan inf infinity null none nil n/a na <na> error fail failed oom timeout skipped"))
    return true;
  // A number after nothing but signs, as in ~0.5, or one that is wrapped or labelled, as in tensor(0.5).
  const std::vector<NameWord> words = nameWordsOf(cell);
  if (!words.empty() && isDigit(words[0].text[0])) return true;
  for (size_t at = cell.find_first_of("([:="); at != std::string_view::npos;
       at = cell.find_first_of("([:=", at + 1)) {
    std::string_view rest = trim(cell.substr(at + 1));
    if (!takeDigits(rest).empty() && (rest.starts_with('.') || rest == ")")) return true;
  }
  return false;
}

void Column::add(size_t place, std::string_view cell) {
  const auto note = [&](std::optional<Cell>& kept, bool holds) {
    if (holds && !kept) kept = {place, std::string(cell)};
  };
  note(empty, cell.empty());
  if (cell.empty()) return;
  ++filled;
  hasGap = empty.has_value();
  const Figure number = numberInCell(cell);
  note(unlikeFirst, first && first->text != cell && (notNumber || *number != numbers[0]));
  note(first, true);
  note(notNumber, !number);
  note(notPositive, !(*number > 0));
  const size_t comma = cell.rfind(',');
  note(withComma_, comma != std::string_view::npos);
  hasPoints_ = hasPoints_ || contains(cell, ".");
  hasDecimalComma_ = hasDecimalComma_ || (comma != std::string_view::npos &&
                                          (cell.size() - comma != 4 || cell.starts_with("0,")));
  if (!number) return;
  numbers.push_back(*number);
  for (; decimals < 4; ++decimals) {
    const double scaled = *number * std::pow(10, decimals);
    if (std::abs(scaled - std::round(scaled)) <= 1e-12 * std::abs(scaled)) break;
  }
}

OrObstacle<> Column::checkCommas() const {
  if (!withComma_ || (hasDecimalComma_ && !hasPoints_)) return {};
  return obstacle(
      "line {}: the comma in {} may be a decimal comma or may mark thousands; write plain numbers with a "
      "decimal point",
      withComma_->place, quote(withComma_->text));
}

}  // namespace ki
