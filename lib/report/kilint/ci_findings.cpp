#include "report/kilint/ci_findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"

namespace ki {

std::vector<const Finding*> errorsFirst(const std::vector<Finding>& findings) {
  std::vector<const Finding*> ordered;
  ordered.reserve(findings.size());
  for (const Finding& finding : findings) ordered.push_back(&finding);
  std::stable_partition(ordered.begin(), ordered.end(),
                        [](const Finding* finding) { return finding->severity == Severity::error; });
  return ordered;
}

std::string findingBody(const Finding& finding) {
  std::string body = printable(finding.statement());
  if (const auto& note = finding.note) {
    body += fmt::format("\nnote: {}:{}:{}: {}", printable(note->path), note->position.line,
                        note->position.column, printable(note->text));
  }
  return finding.help.empty() ? body : fmt::format("{}\nhelp: {}", body, printable(finding.help));
}

}  // namespace ki
