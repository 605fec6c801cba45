#include "report/common/table.h"

#include <algorithm>

#include "base/unicode.h"
#include "base/wording.h"

namespace ki {

std::string renderTable(const std::vector<TableRow>& rows, std::string_view alignment) {
  std::vector<size_t> widths(alignment.size());
  for (const TableRow& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], displayWidth(printable(row[column])));
  }
  std::string out;
  for (const TableRow& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      const std::string padding(widths[column] - displayWidth(cell), ' ');
      line.append(alignment[column] == 'r' ? padding + cell : cell + padding).append("  ");
    }
    out.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return out;
}

}  // namespace ki
