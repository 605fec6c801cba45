#include "rerun/audit/random_outputs.h"

#include <fmt/format.h>

#include <numeric>

#include "base/wording.h"
#include "rerun/audit/distribution.h"
#include "rerun/audit/faults.h"

namespace ki {
namespace {

/// Each call takes the seed after that of `step`, and leaves it there.
Expected<StepOutputs> callOften(const Program& program, Supervisor& supervisor, Step& step) {
  Player player(supervisor, program, {});
  StepOutputs outputs;
  for (size_t index = 0; index < DistributionTest::kCalls; ++index) {
    ++step.seed;
    Expected<WatchedCall> call = player.play(step);
    if (!call) return tl::unexpected(call.error());
    outputs[index] = std::move(call->outputs);
  }
  return outputs;
}

Audit undecidable(std::string_view why) {
  return Audit::without(Reason::randomReference, fmt::format("the reference is random, and {}", why));
}

std::optional<Audit> judgeDistribution(const OutputSeries& found, const OutputSeries& expected,
                                       const Yardstick::Output& usual, std::string_view place) {
  ValueSummary theirs;
  ValueSummary ours;
  for (const Capture* output : expected) theirs.add(*output);
  for (const Capture* output : found) ours.add(*output);
  const Limits limits(usual.tolerance, expected[0]->type(), theirs.scale(), false);
  OutputDifference itself(limits);
  for (const Capture* output : expected) itself.add(*output, *expected[0]);
  if (!itself.fault()) {
    // This output is not among the random ones.
    OutputDifference difference(limits);
    for (const Capture* output : found) difference.add(*output, *expected[0]);
    if (!difference.fault()) return {};
    return Audit::failure(Reason::wrongOutput, fmt::format("{} {}", place, *difference.fault()));
  }
  if ((ours.hasNan && !theirs.hasNan) || (ours.hasInfinity && !theirs.hasInfinity))
    return Audit::failure(Reason::wrongOutput,
                          fmt::format("{} is not finite, where the reference's is", place));
  if (expected[0]->elements() < DistributionTest::kLeastElements) {
    return undecidable(fmt::format("an output of under {} elements is too small to compare distributions",
                                   grouped(DistributionTest::kLeastElements)));
  }
  const DistributionTest test(found, expected);
  if (test.result == DistributionTest::Result::alike) return {};
  if (test.result == DistributionTest::Result::undecided)
    return undecidable("its calls scatter too widely to compare distributions");
  return Audit::failure(
      Reason::wrongOutput,
      fmt::format("{} is not distributed as the random reference's: the rms distance is {:.3g} "
                  "between the two, {:.3g} among the reference's calls and {:.3g} among the code's",
                  place, test.between, test.withinReference, test.withinCode));
}

}  // namespace

Expected<std::optional<Audit>> compareDistributions(const Yardstick& yardstick, const Program& program,
                                                    Supervisor& supervisor, Step step) {
  step.isFresh = false;
  step.view->mostElements = 1U << 20U;
  const Expected<StepOutputs> expected = callOften(yardstick.reference, supervisor, step);
  if (!expected) return tl::unexpected(asReferences(expected.error()));
  Expected<StepOutputs> found = callOften(program, supervisor, step);
  if (!found) return tl::unexpected(found.error());
  StepGroup calls(DistributionTest::kCalls);
  std::iota(calls.begin(), calls.end(), 0);
  for (const size_t call : calls) {
    if (!haveSameSizes(expected->at(call), expected->at(0)))
      return undecidable("so are the sizes of its outputs");
    if (auto fault = pairOutputs(yardstick.job, found->at(call), expected->at(call))) return fault;
  }
  std::optional<Audit> finding;
  for (size_t output = 0; output < std::min(expected->at(0).size(), yardstick.outputs.size()); ++output) {
    std::optional<Audit> fault = judgeDistribution(
        seriesOf(*found, calls, output), seriesOf(*expected, calls, output), yardstick.outputs[output],
        fmt::format("on {}, {}", step.name, outputName(yardstick.job, expected->at(0), output)));
    if (fault && fault->failed()) return fault;
    if (fault) finding = std::move(fault);
  }
  return finding;
}

}  // namespace ki
