#include "report/kicompare/boards.h"

#include <algorithm>

#include "base/wording.h"
#include "document/json_writer.h"
#include "report/common/board_table.h"

namespace ki {
namespace {

/// Leaves the row's object open.
JsonWriter& beginBoardRow(JsonWriter& out, const BoardRow& row) {
  out.beginObject().field("name", row.run->name).field("digest", row.run->digest.text());
  row.project.empty() ? out.key("project").null() : out.field("project", row.project);
  return out.field("reportedNs", row.run->primaryNs());
}

}  // namespace

std::string renderBoards(const std::vector<Board>& boards, const Palette& palette) {
  std::string out;
  for (const Board& board : boards) {
    out += fmt::format("{}\n{}\n", palette.bold(printable(board.title())), printable(describeBoard(board)));
    if (!board.ranking.empty()) out += "\n" + renderTable(rankingRows(board), kRankingAlignment);
    if (!board.unranked.empty()) out += "\n" + renderTable(unrankedRows(board), kUnrankedAlignment);
    out += "\n";
  }
  const auto ranked =
      std::ranges::count_if(boards, [](const Board& board) { return !board.ranking.empty(); });
  return out + fmt::format("{}, {} with a ranking.\n", counted(boards.size(), "board"), grouped(ranked));
}

std::string renderBoardsJson(const std::vector<Board>& boards) {
  std::string lines;
  for (const Board& board : boards) {
    JsonWriter out;
    out.beginObject().field("workload", board.workload.text()).field("workloadName", board.workloadName);
    out.field("protocol", board.protocol.text())
        .field("protocolName", board.protocolName)
        .field("gpu", board.gpu);
    board.signer.empty() ? out.key("signer").null() : out.field("signer", board.signer);
    out.beginArray("ranking");
    for (const BoardRow& row : board.ranking) {
      beginBoardRow(out, row).field("rank", row.rank).field("measuredNs", row.measuredNs());
      out.field("speedup", row.speedup).field("standing", nameOf(row.run->standing));
      out.key("outdated").boolean(row.isOutdated).beginArray("caveats");
      for (const std::string& caveat : row.caveats) out.string(caveat);
      out.end().end();
    }
    out.end().beginArray("unranked");
    for (const BoardRow& row : board.unranked) beginBoardRow(out, row).field("reason", row.reason).end();
    lines += out.finish();
  }
  return lines;
}

std::string_view adviceOnEmptyBoards(bool hasSigners) {
  return hasSigners
             ? "A board ranks only what a signer has measured. To get a ranking, have one run: "
               "kiverify PATH --source DIR --rerun --out DIR --sign KEY"
             : "These are claims, and a board ranks only what a trusted signer has measured. To get a "
               "ranking, list a runner's key in a file that \"signers\" names in .kilint.yaml, and run: "
               "kiverify PATH --source DIR --rerun --out DIR --sign KEY";
}

}  // namespace ki
