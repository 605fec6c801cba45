#include "rerun/audit/expectation.h"

#include <fmt/format.h>

#include "base/wording.h"
#include "rerun/audit/faults.h"

namespace ki {
namespace {

class Consultation {
 public:
  Consultation(const Job& job, Supervisor& supervisor)
      : supervisor_(supervisor),
        result_{{job, referenceProgram(job)}},
        player_(supervisor, result_.yardstick.reference, {.isWatchful = true}) {}

  Expected<Expectation> run(uint64_t seed) {
    for (const Step& step : auditScript(seed).steps) {
      if (auto failure = take(step)) return tl::unexpected(asReferences(*failure));
    }
    if (dropped_ > 0) {
      result_.notes.push_back(
          fmt::format("{} left out, since the reference raises there or gives what is not finite",
                      counted(dropped_, "wide draw was", "wide draws were")));
    }
    player_.stop();
    if (auto failure = measureScatter()) return tl::unexpected(asReferences(*failure));
    return std::move(result_);
  }

 private:
  std::optional<Outcome> take(Step step) {
    step.isFresh = std::exchange(hasEnded_, false);
    Expected<WatchedCall> call = player_.play(step);
    if (!call && (step.isUsual() || call.error().reason != Reason::workerFailed)) return call.error();
    if (auto obstacle = call && step.isUsual() ? outputObstacle(*call) : std::nullopt)
      return Outcome::because(Reason::referenceFailed, *obstacle);
    const size_t index = result_.script.steps.size();
    if (call && step.isUsual()) learnFrom(*call, index);
    const bool isSound = call && (step.isUsual() || (!outputObstacle(*call) && staysFinite(*call)));
    dropped_ += !isSound && !step.isExtreme() ? 1 : 0;
    hasEnded_ = !call;
    if (!call) return {};
    step.mostOutputs = call->outputs.size();
    if (step.view->mostElements == BlockView::kAll) {
      // Code that gives more than this is wrong anyway.
      step.view->mostElements = BlockView::kSampled;
      for (const Capture& output : call->outputs)
        step.view->mostElements = std::max(step.view->mostElements, output.elements());
    }
    if (!isSound) step.view.reset();
    result_.script.steps.push_back(step);
    std::ranges::copy(call->changedInputs, std::back_inserter(result_.changedInputs));
    if (isSound) result_.outputs[index] = std::move(call->outputs);
    return {};
  }

  void learnFrom(const WatchedCall& call, size_t index) {
    usual_.resize(std::max(usual_.size(), call.outputs.size()));
    for (size_t output = 0; output < call.outputs.size(); ++output) usual_[output].add(call.outputs[output]);
    if (index == 0) firstInputs_ = call.inputs;
    if (index != kRepeatedStep) return;
    Yardstick& yardstick = result_.yardstick;
    result_.hasUnseededInputs = !namesOfChanged(firstInputs_, call.inputs).empty();
    yardstick.hasMemory = !std::ranges::equal(call.outputs, result_.outputs.at(0), areAlike);
    for (size_t output = 0; output < call.outputs.size(); ++output) {
      Tolerance tolerance = yardstick.job.tolerance;
      if (isTooLoose(tolerance, usual_[output].scale())) {
        tolerance = {.nanPolicy = tolerance.nanPolicy, .infinityPolicy = tolerance.infinityPolicy};
        result_.notes.push_back(
            fmt::format("the workload's limits would let {} be half wrong, so the defaults were used",
                        outputName(yardstick.job, call.outputs, output)));
      }
      yardstick.outputs.push_back({call.outputs[output].bytes, usual_[output].scale(), tolerance});
    }
    Session& session = player_.session();
    if (session.started().uuid.empty() && !supervisor_.onHost())
      result_.notes.emplace_back("the reference ran on the CPU, since its PyTorch cannot use CUDA");
  }

  bool staysFinite(const WatchedCall& call) const {
    for (size_t output = 0; output < call.outputs.size(); ++output) {
      const ValueSummary usual = output < usual_.size() ? usual_[output] : ValueSummary();
      ValueSummary summary;
      summary.add(call.outputs[output]);
      if ((summary.hasNan && !usual.hasNan) || (summary.hasInfinity && !usual.hasInfinity)) return false;
    }
    return true;
  }

  /// A new process has no state of the first, and no wide draw has spoilt it for the trace.
  std::optional<Outcome> measureScatter() {
    Player fresh(supervisor_, result_.yardstick.reference, {});
    const Expected<WatchedCall> again = fresh.play(result_.script.steps[0]);
    if (!again) return again.error();
    result_.trace = fresh.session().trace();
    if (!haveSameSizes(again->outputs, result_.outputs.at(0))) return {};
    const OutputJudge judge(result_.yardstick, supervisor_, result_.script, result_.outputs);
    for (const OutputFinding& finding : judge.compare({{0, again->outputs}}, {0})) {
      result_.scatter.include(finding.first.errors());
      if (const auto fault = finding.first.referenceFault()) {
        const std::string name = outputName(result_.yardstick.job, again->outputs, finding.output);
        return Outcome::because(Reason::referenceFailed,
                                fmt::format("in the reference, {} {}", name, *fault));
      }
    }
    return {};
  }

  Supervisor& supervisor_;
  Expectation result_;
  Player player_;
  /// Each output, over all usual draws.
  std::vector<ValueSummary> usual_;
  std::vector<Capture> firstInputs_;
  size_t dropped_ = 0;
  bool hasEnded_ = false;
};

}  // namespace

Expected<Expectation> consultReference(const Job& job, Supervisor& supervisor, uint64_t seed) {
  if (auto obstacle = referenceObstacle(job)) return tl::unexpected(*obstacle);
  return Consultation(job, supervisor).run(seed);
}

}  // namespace ki
