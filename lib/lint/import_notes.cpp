#include "lint/import_notes.h"

#include <algorithm>
#include <unordered_set>

#include "authoring/submission_writer.h"
#include "base/wording.h"
#include "lint/lint.h"
#include "sources/collector.h"

namespace ki {
namespace {

/// Passes on a submission in parts of a few hundred runs, since a lint takes many times the memory of what it
/// reads. The runs of a workload are compared with each other, so only thousands of them are parted.
void forEachPart(const Submission& whole, const std::function<void(const Submission&)>& take) {
  constexpr size_t kUsualRuns = 250;
  constexpr size_t kMostRuns = 2000;
  std::vector<const RunManifests*> runs;
  runs.reserve(whole.runs.size());
  for (const RunManifests& parts : whole.runs) runs.push_back(&parts);
  std::ranges::stable_sort(runs, {},
                           [](const RunManifests* parts) { return std::string_view(parts->workload->name); });
  Collector collector;
  for (size_t index = 0; index < runs.size(); ++index) {
    collector.add(*runs[index], whole.project);
    Submission& part = collector.import.submission;
    const bool isLast = index + 1 == runs.size();
    const bool endsWorkload = isLast || runs[index + 1]->workload->digest != runs[index]->workload->digest;
    if (!isLast && part.runs.size() < (endsWorkload ? kUsualRuns : kMostRuns)) continue;
    part.operations = whole.operations;
    take(part);
    collector = Collector();
  }
}

}  // namespace

void noteFindings(Import& import, const std::shared_ptr<const GpuTable>& gpus) {
  constexpr size_t kMostShown = 10;
  std::unordered_set<size_t> seen;
  forEachPart(import.submission, [&](const Submission& part) {
    std::string lines;
    streamSubmission(part, [&](std::string_view line) { lines += line; });
    const Input made = Input::fromText("made.jsonl", std::move(lines));
    const LintResult result = lint({.files = {{made}}, .gpus = gpus});
    for (const Finding& finding : result.findings) {
      if (finding.name.empty()) continue;
      std::string note = fmt::format("{} has {}[{}]: {}", finding.name, nameOf(finding.severity),
                                     finding.rule, finding.message);
      // Parts share manifests, and so their findings.
      if (seen.insert(std::hash<std::string>()(note)).second && seen.size() <= kMostShown)
        import.notes.push_back(std::move(note));
    }
  });
  if (seen.size() > kMostShown)
    import.notes.push_back("kilint will show " + counted(seen.size() - kMostShown, "more finding"));
}

}  // namespace ki
