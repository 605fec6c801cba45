#include "base/strings.h"
#include "base/wording.h"
#include "report/common/markdown.h"
#include "report/common/text.h"
#include "report/kilint/change.h"
#include "report/kilint/ci_findings.h"
#include "report/kilint/formats.h"
#include "report/kilint/review.h"

namespace ki {
namespace {

/// There are two large tables and five small ones, and the step may write more than we do.
constexpr size_t kTableBudget = size_t{350} << 10U;
constexpr size_t kListBudget = size_t{40} << 10U;

std::string commandEscaped(std::string_view text, std::string_view special) {
  std::string out;
  for (const char c : text) {
    if (c == '%' || c == '\r' || c == '\n' || special.find(c) != std::string_view::npos) {
      out += fmt::format("%{:02X}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  return out;
}

}  // namespace

std::string renderAnnotations(const LintReport& report) {
  std::string out;
  for (const Finding* finding : errorsFirst(report.lint.findings)) {
    out += fmt::format("::{} file={},line={},col={},title={}::{}\n", nameOf(finding->severity),
                       commandEscaped(printable(finding->path), ":,"), finding->position.line,
                       finding->position.column, finding->rule, commandEscaped(findingBody(*finding), ""));
  }
  return out;
}

std::string renderStepSummary(const LintReport& report) {
  const Change* change = report.change;
  std::string out = "## kilint\n\n";
  const std::string sentences = renderSummary(report.lint.summary, Palette());
  for (std::string_view rest = sentences; !rest.empty();) out += fmt::format("- {}\n", takeLine(rest));
  if (!report.lint.findings.empty()) {
    std::vector<TableRow> rows = {{"severity", "rule", "where", "finding", "help"}};
    for (const Finding* finding : errorsFirst(report.lint.findings)) {
      rows.push_back({std::string(nameOf(finding->severity)), std::string(finding->rule),
                      fmt::format("{}:{}", finding->path, finding->position.line), finding->statement(),
                      finding->help});
    }
    out += "\n### Findings\n" + markdownTable(kTableBudget, rows);
  }
  if (change != nullptr) out += fmt::format("\n### {}\n", changeHeading(*change));
  if (change != nullptr && !change->newRuns.empty()) out += markdownTable(kTableBudget, newRunRows(*change));
  for (const auto& [heading, lines] :
       change == nullptr ? std::vector<ReviewSection>() : sectionsOf(change->review)) {
    std::vector<TableRow> rows = {{std::string(heading)}};
    for (const std::string& line : lines) rows.push_back({line});
    out += markdownTable(kListBudget, rows);
  }
  if (change != nullptr && !change->hiddenFiles.empty()) {
    std::vector<TableRow> rows = {{"file"}};
    for (const std::string& file : change->hiddenFiles) rows.push_back({file});
    out += "\n### New files that are excluded, and were not checked\n" + markdownTable(kListBudget, rows);
  }
  return out.append("\n");
}

}  // namespace ki
