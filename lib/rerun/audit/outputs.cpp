#include "rerun/audit/outputs.h"

#include <fmt/format.h>

#include "rerun/audit/faults.h"

namespace ki {
namespace {

constexpr uint64_t kMostPeers = 8;

bool allPass(const std::vector<OutputFinding>& findings) {
  return std::ranges::all_of(findings, &OutputFinding::passes);
}

}  // namespace

OutputSeries seriesOf(const StepOutputs& outputs, const StepGroup& group, size_t output) {
  OutputSeries series;
  for (const size_t step : group) {
    if (output < outputs.at(step).size()) series.push_back(&outputs.at(step)[output]);
  }
  return series;
}

std::vector<OutputFinding> OutputJudge::compare(const StepOutputs& found, const StepGroup& group) const {
  std::vector<OutputFinding> findings;
  for (size_t output = 0;; ++output) {
    const OutputSeries expected = seriesOf(expected_, group, output);
    if (expected.empty()) return findings;
    const Yardstick::Output usual =
        output < yardstick_.outputs.size() ? yardstick_.outputs[output] : Yardstick::Output();
    ValueSummary summary;
    for (const Capture* one : expected) summary.add(*one);
    // A few blocks may lie where an output is far smaller than it is as a whole.
    const bool isSparse =
        expected[0]->view.mostElements < std::min(BlockView::kSampled, expected[0]->elements());
    OutputDifference difference({usual.tolerance, expected[0]->type(),
                                 std::max(summary.scale(), isSparse ? usual.scale : 0),
                                 script_.steps[group[0]].isUsual()});
    for (const size_t step : group) {
      if (output < expected_.at(step).size())
        difference.add(found.at(step)[output], expected_.at(step)[output], step);
    }
    findings.push_back({output, std::move(difference)});
  }
}

Expected<StepOutputs> OutputJudge::replay(const StepGroup& group, std::string_view dtype,
                                          const std::function<void(Step&)>& vary) {
  if (!player_ || dtype != playersDtype_ || yardstick_.hasMemory) {
    player_.emplace(
        supervisor_, yardstick_.reference,
        Player::Manner{.openingCalls = yardstick_.hasMemory ? script_.openingCalls : 1, .dtype = dtype});
    playersDtype_ = dtype;
  }
  StepOutputs outputs;
  for (size_t index = 0; index <= std::ranges::max(group); ++index) {
    const bool isWanted = std::ranges::count(group, index) > 0;
    if (!isWanted && !yardstick_.hasMemory) continue;
    Step step = script_.steps[index];
    step.draw.buffers = DrawRequest::Buffers::any;
    step.draw.poisons = false;
    if (!isWanted) step.view.reset();
    vary(step);
    Expected<WatchedCall> call = player_->play(step);
    if (!call && call.error().reason != Reason::workerFailed) return tl::unexpected(call.error());
    if (!isWanted) continue;
    if (!call || !haveSameSizes(call->outputs, expected_.at(index))) return StepOutputs();
    outputs[index] = std::move(call->outputs);
  }
  return outputs;
}

Expected<std::optional<StepOutputs>> OutputJudge::findRandomness(const StepGroup& group) {
  Expected<StepOutputs> other = replay(group, "", [](Step& step) { ++step.seed; });
  if (!other) return tl::unexpected(other.error());
  isRandom_ = !other->empty() && !allPass(compare(*other, group));
  return *isRandom_ ? std::optional(std::move(*other)) : std::nullopt;
}

Expected<const StepOutputs*> OutputJudge::exactOutputs(const StepGroup& group) {
  if (!isRandom_) {
    if (const auto random = findRandomness(group); !random) return tl::unexpected(random.error());
  }
  // In another dtype the same seed may give other random numbers, and the result would then excuse anything.
  while (!*isRandom_ && !dtypes_.empty()) {
    Expected<StepOutputs> exact = replay(group, dtypes_[0], [](Step& /*step*/) {});
    if (!exact) return tl::unexpected(exact.error());
    if (!exact->empty()) return &exact_.emplace_back(std::move(*exact));
    notes.assign(
        {fmt::format("the reference cannot run in fp64 here, so its {} result stood for the exact one",
                     dtypes_.size() > 1 ? "fp32" : "own")});
    dtypes_.erase(dtypes_.begin());
  }
  return &expected_;
}

Expected<void> OutputJudge::retry(const StepOutputs& found, const StepGroup& group,
                                  std::vector<OutputFinding>& findings) {
  const auto isHopeless = [](const OutputFinding& finding) { return finding.first.breaksPolicy(); };
  if (allPass(findings) || std::ranges::any_of(findings, isHopeless)) return {};
  const Expected<const StepOutputs*> exact = exactOutputs(group);
  if (!exact) return tl::unexpected(exact.error());
  for (OutputFinding& finding : findings) {
    if (finding.passes()) continue;
    finding.second.emplace(seriesOf(found, group, finding.output), seriesOf(expected_, group, finding.output),
                           seriesOf(**exact, group, finding.output), finding.first);
  }
  for (uint64_t peer = 1; peer <= kMostPeers && !allPass(findings); ++peer) {
    const Expected<StepOutputs> outputs =
        replay(group, "", [&](Step& step) { step.draw.perturbation = step.seed + peer; });
    if (!outputs) return tl::unexpected(outputs.error());
    for (OutputFinding& finding : findings) {
      if (!outputs->empty() && !finding.passes())
        finding.second->addPeer(seriesOf(*outputs, group, finding.output));
    }
  }
  return {};
}

std::string OutputJudge::describe(const OutputFinding& finding) const {
  const size_t step = finding.first.worstCall();
  return fmt::format("on {}, {} {}{}", script_.steps[step].name,
                     outputName(yardstick_.job, expected_.at(step), finding.output), *finding.first.fault(),
                     finding.second ? "; " + finding.second->describe() : "");
}

}  // namespace ki
