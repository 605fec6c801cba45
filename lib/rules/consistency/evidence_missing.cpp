#include <algorithm>

#include <fmt/ranges.h>

#include "model/latency.h"
#include "rules/consistency/tolerance.h"
#include "rules/context.h"
#include "sources/source.h"

namespace ki {

extern const Rule kToleranceExceeded;

namespace {

void addLackOfSpread(const Run& run, std::vector<std::string>& lacks) {
  // A latency that is given as a measurement is ranked in the same cohort as one given as timing.
  if (!run.timing && (run.measurements.empty() || !run.measurements.front().latencyNs())) return;
  if (!run.primary().value_or(Run::Primary{}).samples) lacks.emplace_back("a sample count of its own");
  const auto showsSpread = [](const LatencyFigure& figure) {
    return figure.statistic == "std" || figure.statistic == "mad" ||
           percentOf(figure.statistic).orElse(50) != 50;
  };
  if (!run.hasRawSamples && !(run.timing && run.timing->low) &&
      std::ranges::none_of(Latency(run).all(), showsSpread))
    lacks.emplace_back("a figure of spread, such as the minimum and the maximum");
}

void checkEvidenceMissing(Context& context, const Run& run) {
  const std::vector<Proof>& required = context.evidence().required;
  const bool own = !isImported(run);
  if (!context.canCheck(run, run.passed() && (own || !required.empty()))) return;
  std::vector<std::string> lacks;
  for (const Proof proof : kProofs) {
    bool needed = std::ranges::count(required, proof) > 0;
    if (proof == Proof::outputs) {
      needed = needed || (own && run.workload() != nullptr && !waivesOutputs(run));
      needed = needed && !(context.isSelected(kToleranceExceeded) && findExcess(run));
    }
    if (proof == Proof::source && run.implementation() == nullptr) needed = false;
    if (auto has = needed ? checkProof(run, proof) : OrObstacle<>(); !has)
      lacks.push_back(std::move(has.error()));
  }
  if (own) addLackOfSpread(run, lacks);
  if (lacks.empty()) return;
  context.report(run, "/spec/status", fmt::format("the run passed, but lacks {}", fmt::join(lacks, "; and ")),
                 "add what is missing, or give the run the status incomplete_evidence");
}

}  // namespace

extern const Rule kEvidenceMissing = {
    "evidence-missing",
    Severity::warning,
    "A passed run leaves out what would let it be checked",
    R"(Leaving a field out must not be a way to pass. A run that is not imported needs two things. One is a
correctness block with the workload's comparator, unless that is not_asserted; the block needs a matchedRatio
if the workload requires one, or if no error that it states is within its limit. The other is the spread of
its latency: a sample count, and raw samples or a figure besides the mean and the median. The configuration's
require can also ask every run, imported or not, for outputs (whatever the comparator), raw-samples, source (a
content digest or a commit; with --base, a new run without a commit must have its code in the repository) and
host. One finding lists all that is missing.)",
    "A run reports an absolute error of 1e9, and leaves out its relative error and its matchedRatio.",
    forEachLinted<Run, checkEvidenceMissing>};

}  // namespace ki
