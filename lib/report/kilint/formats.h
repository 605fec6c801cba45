#pragma once

#include "gate/gate.h"
#include "report/common/palette.h"

namespace ki {

/// A lint's results, and how the user wants them shown.
struct LintReport {
  const LintResult& lint;
  /// Null without `--base`.
  const Change* change = nullptr;
  Palette palette = Palette();
  bool strict = false;
  bool statistics = false;
  bool showAll = false;
};

/// With `--base`, the JSON also describes the change.
std::string renderLintJson(const LintReport& report);

/// A GitHub workflow command for each finding.
std::string renderAnnotations(const LintReport& report);
/// Markdown for GITHUB_STEP_SUMMARY, cut short to stay under its limit of 1 MiB.
std::string renderStepSummary(const LintReport& report);

/// The most results that GitHub takes in one run.
constexpr size_t kMostSarifResults = 25000;
/// A SARIF 2.1.0 log. Past kMostSarifResults, warnings are left out before errors, and a notification says
/// how many.
std::string renderSarif(const LintReport& report);

/// JUnit XML: a test case for each finding, and one for each rule that has none. A rule that checked nothing
/// is skipped. A warning fails only if `strict`, so the report agrees with the exit status.
std::string renderJunit(const LintReport& report);

/// A value of `kilint --format`. The table in formats.cpp lists each.
struct Format {
  std::string_view name;
  std::string (*render)(const LintReport& report);
  /// People read it, so other messages may stand before it.
  bool isProse = false;
  /// A service reads it, and takes paths from the top of the repository.
  bool namesFromTop = false;
  /// Where this environment variable names a file, a second text is appended there.
  const char* summaryVariable = nullptr;
  std::string (*renderSummary)(const LintReport& report) = nullptr;
};

/// The first is the default.
std::vector<std::string> formatNames();
const Format& formatNamed(std::string_view name);

}  // namespace ki
