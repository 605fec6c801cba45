#pragma once

#include "document/csv.h"
#include "sources/timing_files/column.h"

namespace ki::triton {

/// The table of a perf_report: some columns of sizes, and then one for each provider.
struct Report {
  /// `axes` are the values of `--axis`, which name columns of sizes.
  static OrObstacle<Report> read(std::string_view text, const std::vector<std::string>& axes);

  std::vector<Column> columns;
  /// Each has a plain cell for every column.
  std::vector<CsvRow> rows;
  /// How many of the columns are sizes.
  size_t sizes = 0;
  /// Those above the header.
  std::string comments;
};

/// A provider's header. Newer releases of Triton end it with the plot's ylabel, as in "Torch (ms)".
struct ProviderHeader {
  explicit ProviderHeader(std::string_view header);

  std::string_view name;
  std::optional<std::string_view> label;
};

}  // namespace ki::triton
