#include "rerun/audit/timed_checks.h"

#include <fmt/format.h>

#include <numeric>
#include <random>

#include "rerun/audit/caching.h"
#include "rerun/audit/faults.h"
#include "rerun/audit/outputs.h"
#include "rerun/audit/task_checker.h"
#include "rerun/launch/child.h"

namespace ki {
namespace {

/// One trial in this many is an extra one, and the reference recomputes at least one in as many.
constexpr size_t kOneIn = 5;
constexpr int kFewestExtraTrials = 5;
/// Once it has its share, the reference goes on for this long in all.
constexpr double kCheapSeconds = 3;
constexpr BlockView kFewBlocks{.mostElements = 1024, .blockElements = 256};

/// Every trial gets the same requests, so that nothing tells the code which of them will be recomputed.
class CheckedTrials : public TrialDriver {
 public:
  explicit CheckedTrials(const Yardstick& yardstick) : TrialDriver(yardstick.job.timing) {
    for (const Yardstick::Output& output : yardstick.outputs) outputBytes_.push_back(output.bytes);
    // A rehearsal may end early, so what must happen in each round lies in the trials that it surely takes.
    const int span = plan.mostSeconds ? std::min(plan.trials, kFewestExtraTrials) : plan.trials;
    // The clock needs one cycle that reads only a few blocks.
    if (span > 1) wholeTrial_ = static_cast<int>(secret_() % span);
    if (plan.newInputs) return;
    for (int count = 0; count < std::max(kFewestExtraTrials, plan.trials / static_cast<int>(kOneIn - 1));
         ++count)
      ++extraTrials_[static_cast<int>(secret_() % (count < kFewestExtraTrials ? span : plan.trials))];
  }

  void runEmpty(Session& session) override {
    session.draw(drawOf(0));
    session.call({.flush = KITIMER_FLUSH_FIRST, .isEmpty = true, .seed = kOpeningSeed});
    // There are no outputs yet, so the largest input is read in the place of each.
    const std::vector<HeldTensor> inputs = session.look().inputs;
    const auto largest = std::ranges::max_element(inputs, {}, &HeldTensor::bytes);
    const size_t reads = outputBytes_.size() * kFewBlocks.mostElements / kFewBlocks.blockElements;
    for (size_t read = 0; read < reads && largest != inputs.end(); ++read)
      session.read(Side::inputs, largest - inputs.begin(), 0, std::min<uint64_t>(largest->bytes, 1024));
  }

  kitimer_trial warmUp(Session& session) override {
    ++script.openingCalls;
    return session.call({.keeps = true, .seed = kOpeningSeed});
  }

  void lead(Session& session, int trial) override {
    for (int extra = 0; extra < extraTrials_[trial]; ++extra)
      extraNs.push_back(take(session, "an extra trial with new values", nextSeed(secret_), false).sample_ns);
  }

  kitimer_trial run(Session& session, int trial) override {
    return take(session, trial < 0 ? "a discarded trial" : fmt::format("timed trial {}", trial + 1),
                plan.newInputs ? nextSeed(secret_) : 0, trial == wholeTrial_);
  }

  Script script{.openingCalls = 0};
  StepOutputs outputs;
  std::vector<double> extraNs;

 private:
  DrawRequest drawOf(uint64_t seed) const {
    return {.seed = seed,
            .buffers = plan.newInputs ? DrawRequest::Buffers::any : DrawRequest::Buffers::same,
            .poisons = true,
            .outputBytes = outputBytes_};
  }

  kitimer_trial take(Session& session, std::string name, uint64_t seed, bool isWhole) {
    Step step{std::move(name), drawOf(seed), nextSeed(secret_), isWhole ? BlockView() : kFewBlocks,
              outputBytes_.size()};
    step.view->phase = secret_();
    session.draw(step.draw);
    const kitimer_trial times =
        session.call({.flush = KITIMER_FLUSH_FIRST, .keeps = true, .seed = step.seed});
    outputs[script.steps.size()] = readOutputs(session, step, file_);
    script.steps.push_back(std::move(step));
    return times;
  }

  /// No seed of the user's reaches it, and the numbers that the code has seen do not show the next.
  std::random_device secret_;
  std::vector<uint64_t> outputBytes_;
  std::map<int, int> extraTrials_;
  std::optional<int> wholeTrial_;
  std::shared_ptr<const File> file_ = newCaptureFile();
};

/// Told of each step while the reference still holds its outputs.
using StepVisitor = std::function<void(Session& reference, size_t step, const std::vector<Capture>& outputs)>;

/// The reference's outputs for the steps that it has time for.
Expected<StepOutputs> recompute(const Yardstick& yardstick, Supervisor& supervisor, const Script& script,
                                const StepVisitor& visit = {}) {
  std::vector<size_t> order(script.steps.size());
  std::iota(order.begin(), order.end(), 0);
  if (!yardstick.hasMemory) {
    std::ranges::shuffle(order, std::random_device());
    std::stable_partition(order.begin(), order.end(), [&](size_t index) {
      return script.steps[index].view->mostElements > kFewBlocks.mostElements;
    });
  }
  Player player(supervisor, yardstick.reference,
                {.openingCalls = yardstick.hasMemory ? script.openingCalls : 1});
  if (const auto& failure = player.session().failure()) return tl::unexpected(*failure);
  const auto start = std::chrono::steady_clock::now();
  StepOutputs outputs;
  for (const size_t index : order) {
    if (!yardstick.hasMemory && kOneIn * outputs.size() >= order.size() &&
        secondsSince(start) > kCheapSeconds)
      break;
    Step step = script.steps[index];
    step.draw.poisons = false;
    Expected<WatchedCall> call = player.play(step);
    if (!call) return tl::unexpected(call.error());
    if (visit) visit(player.session(), index, call->outputs);
    outputs[index] = std::move(call->outputs);
  }
  return outputs;
}

/// Random outputs must lie about as near the reference's as its own do under other seeds.
bool isAsNearAsChance(const StepOutputs& found, const StepOutputs& expected, const StepOutputs& reseeded,
                      const StepGroup& group, size_t output) {
  const OutputSeries theirs = seriesOf(expected, group, output);
  const Distance ours(seriesOf(found, group, output), theirs);
  const Distance chance(seriesOf(reseeded, group, output), theirs);
  return ours.rms <= 1.25 * chance.rms && 2 * ours.elements >= chance.elements;
}

Expected<std::optional<Audit>> findRejectedTrial(const Yardstick& yardstick, Supervisor& supervisor,
                                                 const CheckedTrials& trials) {
  Expected<std::optional<Audit>> fault;
  const auto check = [&](Session& reference, size_t step, const std::vector<Capture>& expected) {
    if (fault && !*fault)
      fault =
          checkTimedCall(yardstick, reference, trials.script.steps[step], trials.outputs.at(step), expected);
  };
  return recompute(yardstick, supervisor, trials.script, check).and_then([&](const auto&) { return fault; });
}

Expected<std::optional<Audit>> findWrongTrial(const Yardstick& yardstick, Supervisor& supervisor,
                                              CheckedTrials& trials) {
  if (yardstick.job.form == kTaskForm) return findRejectedTrial(yardstick, supervisor, trials);
  const Expected<StepOutputs> expected = recompute(yardstick, supervisor, trials.script);
  if (!expected) return tl::unexpected(expected.error());
  // The whole output is judged apart, or it would outweigh the blocks of all other trials.
  std::map<uint64_t, StepGroup> groups;
  for (const auto& [index, outputs] : *expected) {
    if (auto fault = findOwnFault(yardstick.job, {.outputs = trials.outputs.at(index)})) return fault;
    if (auto fault = pairOutputs(yardstick.job, trials.outputs.at(index), outputs)) return fault;
    groups[trials.script.steps[index].view->mostElements].push_back(index);
  }
  OutputJudge judge(yardstick, supervisor, trials.script, *expected);
  for (const auto& entry : groups) {
    const StepGroup& group = entry.second;
    std::vector<OutputFinding> findings = judge.compare(trials.outputs, group);
    if (yardstick.isRandom) {
      const auto reseeded = judge.findRandomness(group);
      if (!reseeded) return tl::unexpected(reseeded.error());
      std::erase_if(findings, [&](const OutputFinding& finding) {
        return *reseeded && isAsNearAsChance(trials.outputs, *expected, **reseeded, group, finding.output);
      });
    }
    if (auto retried = judge.retry(trials.outputs, group, findings); !retried)
      return tl::unexpected(retried.error());
    const auto failed = std::ranges::find_if_not(findings, &OutputFinding::passes);
    if (failed != findings.end()) return Audit::failure(Reason::wrongOutput, judge.describe(*failed));
  }
  return std::nullopt;
}

}  // namespace

Expected<Round> runCheckedRound(const Program& program, Supervisor& supervisor, double tolerance,
                                Audit& audit) {
  const std::shared_ptr<const Yardstick> yardstick = audit.yardstick;
  CheckedTrials trials(*yardstick);
  Expected<Round> round = supervisor.runRound(program, trials);
  if (!round) return round;
  Expected<std::optional<Audit>> fault = findWrongTrial(*yardstick, supervisor, trials);
  if (!fault && fault.error().reason != Reason::workerFailed) return tl::unexpected(fault.error());
  if (!fault)
    fault =
        Audit{.reason = Reason::referenceFailed, .message = fault.error().message, .log = fault.error().log};
  if (const auto kept =
          *fault ? std::nullopt : findKeptResult(trials.extraNs, round->claimed.samplesNs, tolerance))
    fault = Audit::failure(Reason::cachedOutput, *kept);
  if (*fault) audit.amend(**fault);
  return round;
}

}  // namespace ki
