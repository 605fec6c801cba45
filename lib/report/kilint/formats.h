#pragma once

#include "gate/gate.h"
#include "report/common/palette.h"

namespace ki {

/// A lint's results, and how the user wants them shown.
struct LintReport {
  const LintResult& lint;
  /// Null without `--base`.
  const Change* change = nullptr;
  Palette palette;
  bool strict = false;
  bool statistics = false;
  bool showAll = false;
};

/// A value of `kilint --format`. The table in formats.cpp lists each.
struct Format {
  std::string_view name;
  std::string (*render)(const LintReport& report);
  /// People read it, so other messages may stand before it.
  bool isProse = false;
  /// Where this environment variable names a file, a second text is appended there.
  const char* summaryVariable = nullptr;
  std::string (*renderSummary)(const LintReport& report) = nullptr;
};

/// The first is the default.
std::vector<std::string> formatNames();
const Format& formatNamed(std::string_view name);

}  // namespace ki
