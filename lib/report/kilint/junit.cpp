#include <map>

#include "base/wording.h"
#include "report/common/xml.h"
#include "report/kilint/ci_findings.h"
#include "report/kilint/formats.h"
#include "report/kilint/review.h"

namespace ki {
namespace {

/// The text is printable() already, but for its own line feeds.
std::string junitCase(const Finding& finding, const std::string& name, bool fails) {
  const std::string body = xmlEscaped(findingBody(finding));
  const std::string content =
      fails ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", nameOf(finding.severity),
                          xmlEscaped(printable(finding.statement())), body)
            : fmt::format("<system-out>warning: {}</system-out>", body);
  return fmt::format(
      "    <testcase classname=\"kilint.{}\" name=\"{}\" file=\"{}\" line=\"{}\">\n      {}\n    "
      "</testcase>\n",
      finding.rule, xmlEscaped(name), xmlEscaped(printable(finding.path)), finding.position.line, content);
}

}  // namespace

std::string renderJunit(const LintReport& report) {
  std::string cases;
  size_t tests = report.lint.findings.size();
  size_t failures = 0;
  size_t skipped = 0;
  std::map<std::pair<std::string_view, std::string>, size_t> uses;
  for (const Finding& finding : report.lint.findings) {
    std::string name =
        fmt::format("{}:{}:{}", printable(finding.path), finding.position.line, finding.position.column);
    // Some services keep one case of a name.
    if (const size_t use = ++uses[{finding.rule, name}]; use > 1) name += fmt::format(" ({})", use);
    const bool fails = report.strict || finding.severity == Severity::error;
    failures += fails ? 1 : 0;
    cases += junitCase(finding, name, fails);
  }
  for (const auto& [rule, counts] : report.lint.summary.rules) {
    if (counts.findings > 0) continue;
    ++tests;
    skipped += counts.checked == 0 ? 1 : 0;
    cases += fmt::format("    <testcase classname=\"kilint.{0}\" name=\"{0}\"{1}\n", rule,
                         counts.checked == 0 ? "><skipped message=\"nothing to check\"/></testcase>" : "/>");
  }
  if (const std::string review =
          report.change == nullptr ? "" : renderReview(report.change->review, SIZE_MAX);
      !review.empty())
    cases += fmt::format("    <system-out>{}</system-out>\n", xmlEscaped(review));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} skipped=\"{1}\">\n{2}"
      "  </testsuite>\n</testsuites>\n",
      fmt::format(R"(name="kilint" tests="{}" failures="{}" errors="0")", tests, failures), skipped, cases);
}

}  // namespace ki
