#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ki {

using TableRow = std::vector<std::string>;

/// Lines of columns two spaces apart. `alignment` has an 'l' or an 'r' for each column.
/// Cells are made printable.
std::string renderTable(const std::vector<TableRow>& rows, std::string_view alignment);

}  // namespace ki
