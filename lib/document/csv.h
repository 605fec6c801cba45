#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "document/obstacle.h"

namespace ki {

struct CsvRow {
  /// Where it ends, from 1.
  uint32_t line = 0;
  std::vector<std::string> cells;
};

/// RFC 4180 as spreadsheets save it, after any lines of comments that start with "#".
struct CsvText {
  /// An obstacle for what is not text. A tab or a semicolon in the first row is the separator.
  static OrObstacle<CsvText> open(std::string_view text);

  /// Passes on each row that holds anything, up to the first obstacle, and keeps none in memory.
  OrObstacle<> forEachRow(const std::function<OrObstacle<>(const CsvRow&)>& take) const;

  std::string_view comments;
  std::string_view rows;
  char separator = ',';
};

}  // namespace ki
