#include "report/kilint/formats.h"

#include <algorithm>
#include <array>

#include "report/common/text.h"
#include "report/kilint/change.h"

namespace ki {
namespace {

std::string closingText(const LintReport& report, const Palette& palette) {
  return (report.statistics ? renderStatistics(report.lint.summary) : "") +
         (report.change != nullptr ? renderChange(*report.change, report.showAll) : "") +
         renderSummary(report.lint.summary, palette);
}

std::string asText(const LintReport& report) {
  return renderFindings(report.lint.findings, report.palette, report.showAll) +
         closingText(report, report.palette);
}

std::string asAnnotations(const LintReport& report) {
  return renderAnnotations(report) + closingText(report, Palette());
}

constexpr std::array kFormats{
    Format{.name = "text", .render = asText, .isProse = true},
    Format{"json", renderLintJson},
    Format{"github", asAnnotations, false, true, "GITHUB_STEP_SUMMARY", renderStepSummary},
    Format{.name = "sarif", .render = renderSarif, .namesFromTop = true},
    Format{"junit", renderJunit},
};

}  // namespace

std::vector<std::string> formatNames() {
  std::vector<std::string> names(kFormats.size());
  std::ranges::transform(kFormats, names.begin(), &Format::name);
  return names;
}

const Format& formatNamed(std::string_view name) {
  return kFormats.at(std::ranges::find(kFormats, name, &Format::name) - kFormats.begin());
}

}  // namespace ki
