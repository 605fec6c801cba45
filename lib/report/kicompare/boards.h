#pragma once

#include <string>
#include <vector>

#include "analysis/boards.h"
#include "report/common/palette.h"

namespace ki {

/// `kicompare --board`.
std::string renderBoards(const std::vector<Board>& boards, const Palette& palette);
std::string renderBoardsJson(const std::vector<Board>& boards);

/// What to do where no board has a ranking.
std::string_view adviceOnEmptyBoards(bool hasSigners);

}  // namespace ki
