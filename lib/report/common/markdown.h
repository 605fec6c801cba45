#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/common/table.h"

namespace ki {

/// Text that shows as it is, on one line.
std::string markdownEscaped(std::string_view text);

/// The first row is the header. Rows that do not fit in `mostBytes` are only counted.
std::string markdownTable(size_t mostBytes, const std::vector<TableRow>& rows);

}  // namespace ki
