#include "rules/source/evidence.h"

namespace ki {
namespace {

std::string describeCheckout(const Source& origin, const Rebuilt& rebuilt) {
  return rebuilt.commit.empty() ? "the checkout" : fmt::format("{} at {:.8}", origin.title, rebuilt.commit);
}

std::string describeSourceDifference(const SourceDifference& difference) {
  const auto& [pointer, field, recorded, rebuilt] = difference;
  if (recorded.empty()) return fmt::format("{} is missing", field);
  if (rebuilt.empty()) return fmt::format("{} is not in the source", field);
  return fmt::format("{} is {}, not {}", field, recorded, rebuilt);
}

void checkSourceMismatch(Context& context) {
  for (const Run* run : context.linted<Run>()) {
    if (!isAuditable(*run)) continue;
    const RunSource* source = sourceOf(context.evidence(), *run);
    if (!context.canCheck(source != nullptr && (!source->rebuilt.partial || !source->differences.empty())))
      continue;
    const Rebuilt& rebuilt = source->rebuilt;
    const Source& origin = *sourceNamedBy(*run);
    if (!rebuilt.failure.empty()) {
      context.report(
          *run, "/spec/sourceNative/externalId",
          fmt::format("this run cannot be rebuilt from {}: {}", describeCheckout(origin, rebuilt),
                      rebuilt.failure),
          "give --source an up-to-date clone of the repository that the run came from, or correct the run");
    } else if (!source->differences.empty()) {
      std::vector<std::string> clauses;
      clauses.reserve(source->differences.size());
      for (const SourceDifference& difference : source->differences)
        clauses.push_back(describeSourceDifference(difference));
      const bool cited = run->workload() != nullptr && run->workload()->operation() != nullptr;
      context.report(*run, source->differences.front().pointer,
                     fmt::format("this run is not what {} gives: {}", describeCheckout(origin, rebuilt),
                                 fmt::join(clauses, "; ")),
                     fmt::format("import it again with kiimport {}{}", origin.name,
                                 cited ? ""
                                       : "; if it is from another commit, check that one out, or give its "
                                         "operation with --catalog"));
    }
  }
}

}  // namespace

extern const Rule kSourceMismatch = {
    "source-mismatch",
    Severity::error,
    "A KernelBench run is not what the checkout given to --source makes of it",
    "A forged record can agree with itself in every digest and figure. The run is rebuilt from its "
    "externalId, at "
    "the commit that its operation cites if that is loaded, else at HEAD. Every field but observedAt must be "
    "equal, and a run that the checkout does not give at all is reported too.",
    "The maximum is lowered in both timing and sourceNative.metrics.",
    checkSourceMismatch,
    {.needs = RuleTraits::Needs::source, .verifies = RuleTraits::Verifies::source}};

}  // namespace ki
