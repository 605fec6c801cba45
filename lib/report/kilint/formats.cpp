#include "report/kilint/formats.h"

#include <algorithm>
#include <array>

#include "report/common/text.h"
#include "report/kilint/change.h"
#include "report/kilint/github.h"
#include "report/kilint/junit.h"
#include "report/kilint/lint_json.h"
#include "report/kilint/sarif.h"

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

std::string asJson(const LintReport& report) {
  return renderLintJson(report.lint.findings, report.lint.summary, report.change);
}

std::string asAnnotations(const LintReport& report) {
  return renderAnnotations(report.lint.findings, findRepositoryRoot().value_or("")) +
         closingText(report, Palette());
}

std::string asStepSummary(const LintReport& report) {
  return renderStepSummary(report.lint.findings, report.lint.summary, report.change);
}

std::string asSarif(const LintReport& report) {
  return renderSarif(report.lint.findings, findRepositoryRoot().value_or(""));
}

std::string asJunit(const LintReport& report) {
  return renderJunit(report.lint.findings, report.lint.summary, report.strict);
}

constexpr std::array kFormats{
    Format{"text", asText, true},
    Format{"json", asJson},
    Format{"github", asAnnotations, false, "GITHUB_STEP_SUMMARY", asStepSummary},
    Format{"sarif", asSarif},
    Format{"junit", asJunit},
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
