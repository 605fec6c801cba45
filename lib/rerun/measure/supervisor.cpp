#include "rerun/measure/supervisor.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "rerun/job/job.h"

namespace ki {
namespace {

constexpr int kEmptyTrials = 15;
constexpr int kFillTrials = 5;
/// Reading NVML leaves the device idle for a moment, so it is done after this much timed work.
constexpr double kReadingIntervalNs = 100e6;
/// The seed of a module's own values is 42.
constexpr uint64_t kFirstNewSeed = 43;

void warmUp(Session& session, const TimingPlan& plan) {
  double spentNs = 0;
  for (int calls = 0; (calls < plan.warmups || spentNs < plan.warmupNs) && !session.failure(); ++calls) {
    const kitimer_trial trial = session.call({});
    // The first call may compile, which warms nothing.
    if (calls > 0) spentNs += std::max(trial.sample_ns, trial.host_ns);
  }
}

/// Whether two seeds give inputs that start and end alike.
bool ignoresSeeds(Session& session) {
  std::array<std::string, 2> ends;
  for (size_t draw = 0; draw < ends.size(); ++draw) {
    session.draw({.seed = kFirstNewSeed + draw});
    const std::vector<HeldTensor> inputs = session.look().inputs;
    for (size_t index = 0; index < inputs.size(); ++index) {
      const uint64_t bytes = std::min<uint64_t>(inputs[index].bytes, 1U << 20U);
      for (const uint64_t start : {uint64_t{0}, inputs[index].bytes - bytes})
        ends[draw] += session.read(Side::inputs, index, start, bytes);
    }
  }
  return !ends[0].empty() && ends[0] == ends[1];
}

}  // namespace

const Expected<Device>& Supervisor::device() {
  if (device_) return *device_;
  Session session(launcher_, {});
  Device card = session.describe(number_);
  if (session.failure()) return device_.emplace(tl::unexpected(*session.failure()));
  const Monitor& monitor = monitor_.emplace(card.uuid);
  // A slice is named like "NVIDIA H100 80GB HBM3 MIG 1g.10gb", which shows it even without NVML.
  card.mig = monitor.isMigSlice() || contains(card.name, " MIG ");
  card.driver = monitor.driverVersion();
  card.index = monitor.index();
  return device_.emplace(card);
}

Session Supervisor::begin(const Program& program) {
  Session session(launcher_, program.launch);
  StartRequest start = program.start;
  start.device = number_;
  const std::string& uuid = session.start(start).uuid;
  if (!onHost() && !start.mayUseHost && device() && uuid != device()->uuid) {
    session.fail(Outcome::because(Reason::hardwareMismatch,
                                  fmt::format("the worker ran on {}, not on the {} that was checked",
                                              uuid.empty() ? "no GPU" : "another GPU", device()->name)));
  }
  return session;
}

void Supervisor::prepare(Session& session, const Program& program) {
  if (const std::optional<ProblemRequest>& problem = program.problem) {
    session.pose(*problem);
    const std::vector<TensorSpec> built = session.draw({});
    if (program.isPosedByReference) session.blameReference();
    std::vector<TensorSpec> wanted = problem->operands.tensors;
    std::erase_if(wanted, [&](const TensorSpec& tensor) { return problem->operands.isOutput(tensor.name); });
    if (const auto difference = program.checksInputs ? inputDifference(wanted, built) : std::nullopt)
      session.fail(Outcome::because(Reason::workloadMismatch, *difference));
  }
  session.load(program.code);
}

Session Supervisor::open(const Program& program) {
  Session session = begin(program);
  prepare(session, program);
  return session;
}

Round Supervisor::timeCalls(Session& session, const TimingPlan& plan, TrialWatcher* watcher) const {
  Round round;
  Round::Claimed& claimed = round.claimed;
  if (device_ && *device_) round.observed.device = **device_;
  const auto readCard = [&] {
    if (monitor_ && monitor_->foundDevice()) round.observed.readings.push_back(monitor_->read());
  };
  warmUp(session, plan);
  const double warmGraphs = session.state(plan.emptyCache).graphs;
  if (plan.watchesClocks) readCard();
  double sinceReadingNs = 0;
  for (int index = -plan.discarded; index < plan.trials && !session.failure(); ++index) {
    const bool isWatched = watcher != nullptr && watcher->before(session, index);
    if (plan.newInputs && !isWatched) session.draw({.seed = kFirstNewSeed + plan.discarded + index});
    const kitimer_trial trial = session.call({.flush = KITIMER_FLUSH_FIRST, .keeps = isWatched});
    if (isWatched) watcher->after(session);
    if (index < 0) continue;
    claimed.samplesNs.push_back(trial.sample_ns);
    claimed.hostNs.push_back(trial.host_ns);
    claimed.gapsNs.push_back(trial.gap_ns);
    claimed.linesMayPersist = trial.lines_may_persist != 0;
    sinceReadingNs += trial.sample_ns;
    if (sinceReadingNs < kReadingIntervalNs && index + 1 < plan.trials) continue;
    readCard();
    sinceReadingNs = 0;
  }
  for (int i = 0; i < kEmptyTrials; ++i)
    claimed.emptyGapsNs.push_back(session.call({.isEmpty = true}).gap_ns);
  for (int i = 0; i < kFillTrials && plan.flushBytes > 0; ++i)
    claimed.fillsNs.push_back(session.call({.flush = KITIMER_FLUSH_TIMED, .isEmpty = true}).sample_ns);
  Session::State state = session.state();
  claimed.precisionAfter = std::move(state.precision);
  claimed.graphs = state.graphs;
  claimed.recompiled = state.graphs != warmGraphs;
  return round;
}

Expected<Round> Supervisor::runRound(Program program, const TimingPlan& plan, TrialWatcher* watcher) {
  if (!onHost() && !device()) return tl::unexpected(device().error());
  const CardAtRest before = monitor_ ? monitor_->awaitRest() : CardAtRest();
  program.code.flushBytes = plan.flushBytes;
  Session session = begin(program);
  PrecisionFlags precision = session.state().precision;
  prepare(session, program);
  Round round = timeCalls(session, plan, watcher);
  round.observed.before = before;
  round.observed.inputsRepeat =
      plan.newInputs && program.problem->form != kWorkloadForm && ignoresSeeds(session);
  round.claimed.toolchain = program.toolchain.value_or(session.started().toolchain);
  round.claimed.precisionBefore = std::move(precision);
  if (program.code.kind != "compiled-model") round.claimed.graphs = {};
  if (!session.failure()) return round;
  // The other process may be why this one ran out of memory or time.
  Outcome failure = *session.failure();
  const std::optional<std::string> load = before.describeOtherLoad();
  if (load && failure.reason == Reason::workerFailed) failure.message += "; " + *load;
  return tl::unexpected(failure);
}

}  // namespace ki
