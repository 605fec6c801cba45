#include "base/number.h"

#include <fmt/ranges.h>

#include "base/strings.h"
#include "base/wording.h"
#include "report/kireport/formats.h"

namespace ki {
namespace {

/// A spreadsheet takes a cell that starts with one of a few signs for a formula, unless an apostrophe leads.
/// Some split a line at semicolons, whatever the quotes say, so what follows one is a start too.
std::string csvText(std::string_view text) {
  std::string cell;
  bool isStart = true;
  for (const char c : printable(text)) {
    if (isStart && contains("=+-@", {&c, 1})) cell += '\'';
    cell += c;
    isStart = c == ';' || (isStart && (c == ' ' || c == '"'));
  }
  return cell.find_first_of(",;\"") == std::string::npos
             ? cell
             : fmt::format("\"{}\"", replaceAll(cell, "\"", "\"\""));
}

}  // namespace

std::string renderReportCsv(const SurveyReport& report) {
  std::string out =
      "digest,name,comparisonKey,rank,value,unit,standing,verifiedAt,findings,source,gpu,observedAt\r\n";
  for (const SurveyedRun* one : report.runs) {
    const AnyRun& run = *one->run;
    const Placing& placing = one->placing;
    out += fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}\r\n", run.digest.text(), csvText(run.name),
                       run.key ? run.key->text() : "", placing.rank == 0 ? "" : std::to_string(placing.rank),
                       placing.run == nullptr ? "" : formatNumber(placing.value), csvText(placing.unit),
                       nameOf(run.standing), one->verifiedAt, fmt::join(one->rules(), " "),
                       csvText(run.source), csvText(gpuOf(run)), run.observedAtText);
  }
  return out;
}

}  // namespace ki
