#pragma once

#include <cstdint>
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

struct CsvTable {
  char separator = ',';
  /// Without those that hold nothing.
  std::vector<CsvRow> rows;
};

/// Reads RFC 4180 as spreadsheets save it. A tab or a semicolon in the first line is the separator.
OrObstacle<CsvTable> readCsv(std::string_view text);

}  // namespace ki
