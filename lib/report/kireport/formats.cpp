#include "report/kireport/formats.h"

#include "report/kireport/overview_outline.h"
#include "report/kireport/run_outline.h"

namespace ki {

std::vector<std::string> reportFormatNames() {
  return {"text", "json", "csv", "markdown", "html"};
}

std::string renderReport(const SurveyReport& report, std::string_view format, const Palette& palette) {
  if (format == "json") return renderReportJson(report);
  if (format == "csv") return renderReportCsv(report);
  if (format == "html") return renderReportHtml(report);
  Outline outline = report.single != nullptr ? runOutline(report, *report.single) : overviewOutline(report);
  if (format == "markdown" && report.request.run.empty() && !report.since) {
    // They follow the title and the summary.
    const Outline boards = boardsOutline(report.boards);
    outline.insert(outline.begin() + 2, boards.begin(), boards.end());
  }
  return format == "markdown" ? renderMarkdown(outline) : renderText(outline, palette);
}

}  // namespace ki
