#include "rerun/measure/supervisor.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "rerun/job/job.h"
#include "rerun/launch/child.h"

namespace ki {
namespace {

constexpr int kEmptyTrials = 15;
constexpr int kFillTrials = 5;
/// Once a round has the fewest empty cycles, it takes more only for this long.
constexpr size_t kFewestEmptyCycles = 5;
constexpr size_t kMostEmptyCycles = 30;
constexpr double kEmptyCycleSeconds = 1;
/// A round that has a limit on its time takes at least this many trials.
constexpr int kFewestTrials = 5;
/// Reading NVML leaves the device idle for a moment, so it is done after this much timed work.
constexpr double kReadingIntervalNs = 100e6;
/// The seed of a module's own values is 42.
constexpr uint64_t kFirstNewSeed = 43;

double nanosecondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::round(secondsSince(start) * 1e9);
}

void warmUp(Session& session, TrialDriver& driver) {
  const TimingPlan& plan = driver.plan;
  double spentNs = 0;
  for (int calls = 0; (calls < plan.warmups || spentNs < plan.warmupNs) && !session.failure(); ++calls) {
    kitimer_trial trial{};
    const double cycleNs = nanosecondsOf([&] { trial = driver.warmUp(session); });
    // The first call may compile, which warms nothing.
    if (calls > 0) spentNs += std::max(trial.sample_ns, cycleNs);
  }
}

std::vector<double> timeEmptyCycles(Session& session, TrialDriver& driver) {
  driver.runEmpty(session);  // The first allocates.
  std::vector<double> cyclesNs;
  const auto start = std::chrono::steady_clock::now();
  while (cyclesNs.size() < (secondsSince(start) < kEmptyCycleSeconds ? kMostEmptyCycles : kFewestEmptyCycles))
    cyclesNs.push_back(nanosecondsOf([&] { driver.runEmpty(session); }));
  return cyclesNs;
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

void TrialDriver::runEmpty(Session& session) {
  if (plan.newInputs) session.draw({});
  session.call({.flush = KITIMER_FLUSH_FIRST, .isEmpty = true});
}

kitimer_trial TrialDriver::run(Session& session, int trial) {
  if (plan.newInputs) session.draw({.seed = kFirstNewSeed + plan.discarded + trial});
  return session.call({.flush = KITIMER_FLUSH_FIRST});
}

Session Supervisor::launch(const Launch& launch, const std::function<void(Session&)>& opening) {
  const auto attempt = [&] {
    Session session(launcher_, launch);
    opening(session);
    return session;
  };
  Session confined = attempt();
  const Confinement asked = launcher_.confinement;
  if (!confined.failure()) startedKinds_.insert(launch.kind);
  if (startedKinds_.contains(launch.kind) || asked == Confinement::none ||
      confined.failure()->verdict != Verdict::refused)
    return confined;
  const Outcome failure = *confined.failure();
  const std::string cause = failure.reason == Reason::noSandbox
                                ? failure.message
                                : "a worker starts outside the sandbox, but inside it " + failure.message;
  for (const Confinement looser : {Confinement::withSharedMemory, Confinement::none}) {
    launcher_.confinement = looser;
    Session session = attempt();
    if (session.failure()) continue;
    if (looser == Confinement::none && !settings_.trustsCode) {
      launcher_.confinement = asked;
      session.fail(Outcome::because(
          Reason::noSandbox, cause + "; --no-sandbox runs the code with all of your rights", failure.log));
    } else {
      isolationNote_ = looser == Confinement::none
                           ? "the code ran without a sandbox: " + cause
                           : "the code could use /dev/shm, since a worker does not start without it";
    }
    return session;
  }
  // The sandbox is not what keeps a worker from starting, so the cause is what shows without it.
  Session unconfined = attempt();
  launcher_.confinement = asked;
  unconfined.fail(failure);
  return unconfined;
}

const Expected<Device>& Supervisor::device() {
  if (device_) return *device_;
  Device card;
  const Session session = launch({}, [&](Session& worker) {
    card = worker.describe(settings_.device);
    // Only a context shows whether CUDA has all that it needs in the sandbox.
    if (launcher_.confinement != Confinement::none) worker.start({.device = settings_.device});
  });
  if (session.failure()) return device_.emplace(tl::unexpected(*session.failure()));
  const Monitor& monitor = monitor_.emplace(card.uuid);
  // A slice is named like "NVIDIA H100 80GB HBM3 MIG 1g.10gb", which shows it even without NVML.
  card.mig = monitor.isMigSlice() || contains(card.name, " MIG ");
  card.driver = monitor.driverVersion();
  card.index = monitor.index();
  return device_.emplace(card);
}

Session Supervisor::begin(const Program& program) {
  StartRequest start = program.start;
  start.device = settings_.device;
  start.mayUseHost = start.mayUseHost || settings_.mayUseHost;
  start.flushBytes = program.code.flushBytes;
  Session session = launch(program.launch, [&](Session& worker) { worker.start(start); });
  const std::string& uuid = session.started().uuid;
  if (!onHost() && !start.mayUseHost && device() && uuid != device()->uuid) {
    session.fail(Outcome::because(Reason::hardwareMismatch,
                                  fmt::format("the worker ran on {}, not on the {} that was checked",
                                              uuid.empty() ? "no GPU" : "another GPU", device()->name)));
  }
  return session;
}

void Supervisor::pose(Session& session, const Program& program) {
  const std::optional<ProblemRequest>& problem = program.problem;
  if (!problem) return;
  session.pose(*problem);
  const std::vector<TensorSpec> built = session.draw({});
  if (program.isPosedByReference) session.blameReference();
  std::vector<TensorSpec> wanted = problem->operands.tensors;
  std::erase_if(wanted, [&](const TensorSpec& tensor) { return problem->operands.isOutput(tensor.name); });
  if (const auto difference = program.checksInputs ? inputDifference(wanted, built) : std::nullopt)
    session.fail(Outcome::because(Reason::workloadMismatch, *difference));
}

Session Supervisor::open(const Program& program) {
  Session session = begin(program);
  pose(session, program);
  session.load(program.code);
  return session;
}

Round Supervisor::describe(Session& session, const Program& program) const {
  Round round;
  if (device_ && *device_ && !session.started().uuid.empty()) round.observed.device = **device_;
  round.claimed.toolchain = program.toolchain.value_or(session.started().toolchain);
  round.claimed.precisionAfter = session.state().precision;
  return round;
}

Round Supervisor::timeCalls(Session& session, TrialDriver& driver) const {
  const TimingPlan& plan = driver.plan;
  Round round;
  Round::Claimed& claimed = round.claimed;
  if (device_ && *device_) round.observed.device = **device_;
  const auto readCard = [&] {
    if (monitor_ && monitor_->foundDevice()) round.observed.readings.push_back(monitor_->read());
  };
  warmUp(session, driver);
  const double warmGraphs = session.state(plan.emptyCache).graphs;
  if (plan.watchesClocks) readCard();
  double sinceReadingNs = 0;
  const auto start = std::chrono::steady_clock::now();
  for (int index = -plan.discarded; index < plan.trials && !session.failure(); ++index) {
    if (index >= kFewestTrials && secondsSince(start) > plan.mostSeconds.orElse(INFINITY)) break;
    driver.lead(session, index);
    kitimer_trial trial{};
    const double cycleNs = nanosecondsOf([&] { trial = driver.run(session, index); });
    if (index < 0) continue;
    round.observed.cyclesNs.push_back(cycleNs);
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

Expected<Round> Supervisor::runRound(const Program& program, const TimingPlan& plan) {
  TrialDriver driver(plan);
  return runRound(program, driver);
}

Expected<Round> Supervisor::runRound(Program program, TrialDriver& driver) {
  const TimingPlan& plan = driver.plan;
  if (!onHost() && !device()) return tl::unexpected(device().error());
  const CardAtRest before = monitor_ ? monitor_->awaitRest() : CardAtRest();
  program.code.flushBytes = plan.flushBytes;
  Session session = begin(program);
  PrecisionFlags precision = session.state().precision;
  pose(session, program);
  std::vector<double> emptyCyclesNs;
  if (program.problem) emptyCyclesNs = timeEmptyCycles(session, driver);
  session.load(program.code);
  Round round = timeCalls(session, driver);
  round.observed.emptyCyclesNs = std::move(emptyCyclesNs);
  round.observed.before = before;
  round.observed.inputsRepeat =
      plan.newInputs && program.problem->form != kWorkloadForm && ignoresSeeds(session);
  round.claimed.toolchain = program.toolchain.value_or(session.started().toolchain);
  round.claimed.precisionBefore = std::move(precision);
  if (plan.listsImports) round.claimed.imports = session.imports();
  if (program.code.kind != "compiled-model") round.claimed.graphs = {};
  if (!session.failure()) return round;
  // The other process may be why this one ran out of memory or time.
  Outcome failure = *session.failure();
  const std::optional<std::string> load = before.describeOtherLoad();
  if (load && failure.reason == Reason::workerFailed) failure.message += "; " + *load;
  return tl::unexpected(failure);
}

}  // namespace ki
