#include "lint/import_notes.h"

#include "authoring/submission_writer.h"
#include "base/wording.h"
#include "lint/lint.h"

namespace ki {

void noteFindings(Import& import, const std::shared_ptr<const GpuTable>& gpus) {
  constexpr size_t kMostShown = 10;
  const Input made = Input::fromText("made.json", submissionText(import.submission, Extension::json));
  std::vector<Finding> findings = lint({.files = {{made}}, .gpus = gpus}).findings;
  std::erase_if(findings, [](const Finding& finding) { return finding.name.empty(); });
  for (const Finding& finding : std::span(findings).first(std::min(findings.size(), kMostShown)))
    import.notes.push_back(fmt::format("{} has {}[{}]: {}", finding.name, nameOf(finding.severity),
                                       finding.rule, finding.message));
  if (findings.size() > kMostShown)
    import.notes.push_back("kilint will show " + counted(findings.size() - kMostShown, "more finding"));
}

}  // namespace ki
