#pragma once

#include <string>
#include <vector>

#include "analysis/boards.h"
#include "report/common/table.h"

namespace ki {

/// "Measured by nightly under the protocol events, with driver 580.1."
std::string describeBoard(const Board& board);

/// A header, and a row for each piece of code. The cells are not yet escaped.
std::vector<TableRow> rankingRows(const Board& board);
constexpr std::string_view kRankingAlignment = "rrrrllll";
std::vector<TableRow> unrankedRows(const Board& board);
constexpr std::string_view kUnrankedAlignment = "rlll";

}  // namespace ki
