#include "rules/source/evidence.h"

#include <fmt/ranges.h>

namespace ki {
namespace {

std::string describeCheckout(const Source& origin, const Rebuilt& rebuilt) {
  return !rebuilt.nearest.empty() ? fmt::format("the nearest trace, {},", rebuilt.nearest)
         : rebuilt.commit.empty() ? "the checkout"
                                  : fmt::format("{} at {:.8}", origin.title, rebuilt.commit);
}

std::string describeSourceDifference(const SourceDifference& difference) {
  const auto& [pointer, field, recorded, rebuilt] = difference;
  if (recorded.empty()) return fmt::format("{} is missing", field);
  if (rebuilt.empty()) return fmt::format("{} is not in the source", field);
  return fmt::format("{} is {}, not {}", field, recorded, rebuilt);
}

void checkSourceMismatch(Context& context, const Run& run) {
  if (!isRebuildable(run)) return;
  const RunSource* source = sourceOf(context.evidence(), run);
  if (!context.canCheck(run, source != nullptr && (!source->rebuilt.partial || !source->differences.empty())))
    return;
  const Rebuilt& rebuilt = source->rebuilt;
  const Source& origin = *sourceNamedBy(run);
  if (rebuilt.failure) {
    context.report(
        run, run.externalId.empty() ? "/spec/sourceNative" : "/spec/sourceNative/externalId",
        fmt::format("this run cannot be rebuilt from {}: {}", describeCheckout(origin, rebuilt),
                    *rebuilt.failure),
        "give --source an up-to-date clone of the repository that the run came from, or correct the run");
  } else if (!source->differences.empty()) {
    std::vector<std::string> clauses;
    clauses.reserve(source->differences.size());
    for (const SourceDifference& difference : source->differences)
      clauses.push_back(describeSourceDifference(difference));
    const bool cited = run.workload() != nullptr && run.workload()->operation() != nullptr;
    context.report(run, source->differences.front().pointer,
                   fmt::format("this run is not what {} gives: {}", describeCheckout(origin, rebuilt),
                               fmt::join(clauses, "; ")),
                   fmt::format("import it again with kiimport {}{}", origin.name,
                               cited || !rebuilt.trustsDate
                                   ? ""
                                   : "; if it is from another commit, check that one out, or give its "
                                     "operation with --catalog"));
  }
}

}  // namespace

extern const Rule kSourceMismatch = {
    "source-mismatch",
    Severity::error,
    "A run is not what the folder given to --source makes of it",
    R"(A forged record can agree with itself in every digest and figure. So a run that names KernelBench,
Liger-Kernel or FlashInfer-Bench is rebuilt from that source's files. Every field must be equal, except for
the date of a KernelBench run, and a run that the source does not give at all is reported too. A run whose
source was not given counts as skipped.)",
    "The maximum is lowered in both timing and sourceNative.metrics.",
    forEachLinted<Run, checkSourceMismatch>,
    {.needs = RuleTraits::Needs::source, .verifies = RuleTraits::Verifies::source}};

}  // namespace ki
