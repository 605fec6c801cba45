#pragma once

#include <string>

#include "survey/report.h"

namespace ki {

/// The JSON that the page's scripts show. page/data.js reads it.
std::string renderPageData(const SurveyReport& report);

}  // namespace ki
