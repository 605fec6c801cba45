#pragma once

#include "sources/timing_files/column.h"

namespace ki::samples {

/// A file of samples, in whichever form it was saved.
struct Table {
  std::vector<Column> columns;
  /// The first column is pandas' row numbers.
  bool hasIndex = false;
  bool isArray = false;
  /// The comments above the rows, without one that names the columns.
  std::string comments;
  /// Says which lines were not taken for samples.
  std::vector<std::string> notes;
};

/// Reads a JSON array, a number a line or a CSV, from any bytes.
OrObstacle<Table> readTable(std::string_view text);

}  // namespace ki::samples
