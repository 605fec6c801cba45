#include "report/common/board_table.h"

#include <fmt/ranges.h>

#include "base/wording.h"

namespace ki {
namespace {

std::string claimOfRow(const BoardRow& row) {
  return row.run->primaryNs() ? formatTime(*row.run->primaryNs()) : "-";
}

std::string nameOfRow(const BoardRow& row) {
  return fmt::format("{}{}", row.run->name, row.isReference ? " (reference)" : "");
}

}  // namespace

std::string describeBoard(const Board& board) {
  if (board.ranking.empty())
    return fmt::format("Nothing is ranked under the protocol {}.", board.protocolName);
  std::vector<std::string> software;
  if (!board.driver.empty()) software.push_back(fmt::format("driver {}", board.driver));
  if (!board.framework.empty()) software.push_back(fmt::format("PyTorch {}", board.framework));
  return fmt::format("Measured by {} under the protocol {}{}.", board.signer, board.protocolName,
                     software.empty() ? "" : ", with " + listOf(software));
}

std::vector<TableRow> rankingRows(const Board& board) {
  std::vector<TableRow> rows = {
      {"rank", "measured", "speed-up", "claimed", "standing", "project", "run", "caveats"}};
  for (const BoardRow& row : board.ranking) {
    rows.push_back({grouped(row.rank), formatTime(row.measuredNs()),
                    row.speedup ? formatFactor(*row.speedup) : "-", claimOfRow(row),
                    describeStanding(*row.run), row.project.empty() ? "-" : row.project, nameOfRow(row),
                    fmt::format("{}", fmt::join(row.caveats, "; "))});
  }
  return rows;
}

std::vector<TableRow> unrankedRows(const Board& board) {
  std::vector<TableRow> rows = {{"claimed", "project", "run", "not ranked, because"}};
  for (const BoardRow& row : board.unranked)
    rows.push_back({claimOfRow(row), row.project.empty() ? "-" : row.project, nameOfRow(row), row.reason});
  return rows;
}

}  // namespace ki
