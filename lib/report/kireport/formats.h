#pragma once

#include <string>
#include <vector>

#include "report/common/palette.h"
#include "survey/report.h"

namespace ki {

std::string renderReportJson(const SurveyReport& report);
std::string renderReportCsv(const SurveyReport& report);
std::string renderReportHtml(const SurveyReport& report);

/// The choices of kireport's `--format`. The first is the default.
std::vector<std::string> reportFormatNames();
std::string renderReport(const SurveyReport& report, std::string_view format, const Palette& palette);

}  // namespace ki
