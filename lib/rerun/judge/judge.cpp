#include "rerun/judge/judge.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "rerun/judge/clock.h"
#include "rerun/judge/conditions.h"
#include "rerun/judge/gaps.h"
#include "rerun/judge/inspection.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

/// Rounds on another card stop after this many, which is the first number that gives an interval.
constexpr size_t kUnjudgedRounds = 3;

/// Why the last round's samples are not the times of its calls, if that is so.
std::optional<Outcome> findFalseTimes(std::span<const Round> rounds) {
  if (rounds.empty()) return {};
  if (auto escape = findEscapedWork(rounds.back().claimed)) return escape;
  return findClockMismatch(rounds.back());
}

void noteMeasuring(const Measurements& measured, std::vector<std::string>& notes) {
  if (measured.audit) std::ranges::copy(measured.audit->notes, std::back_inserter(notes));
  if (measured.isolation && !measured.isolation->note.empty()) notes.push_back(measured.isolation->note);
}

Observation observationOf(const Round& round, bool isMedian) {
  const Round::Claimed& times = round.claimed;
  return Observation::of(summarizeSamples(times.samplesNs), isMedian, summarizeSamples(times.hostNs).mean,
                         times.fillsNs.empty() ? 0 : summarizeSamples(times.fillsNs).median);
}

/// The time of the nearest of the rivals over that of the run `faster`.
Observation ratioOf(const std::vector<Observation>& turn, size_t faster, std::optional<size_t> rivalIndex) {
  const Observation* rival = nullptr;
  for (size_t index = 0; index < turn.size(); ++index) {
    if (index == faster || index != rivalIndex.value_or(index)) continue;
    if (rival == nullptr || turn[index].value < rival->value) rival = &turn[index];
  }
  const Observation& own = turn[faster];
  const double ratio = rival->value / own.value;
  return {
      .value = ratio,
      .variance = ratio * ratio *
                  (own.variance / (own.value * own.value) + rival->variance / (rival->value * rival->value)),
      .isLaunchBound = own.isLaunchBound || rival->isLaunchBound};
}

Outcome rehearsed(const Method& method) {
  if (method.onHost)
    return Outcome::because(Reason::cpuRehearsal,
                            "the code ran on the CPU, which says nothing of a GPU's time");
  return Outcome::because(Reason::shortenedRun,
                          "the code ran, but with --trials and not as the protocol says");
}

/// The outcome of rounds that are not, or not yet, to be held against a claim. `ready` asks for another
/// round.
std::optional<Outcome> withoutVerdict(const RunPlan& plan, std::span<const Round> rounds,
                                      const Method& method) {
  if (rounds.empty()) return Outcome();
  if (method.isRehearsal()) return rehearsed(method);
  if (auto disturbance = findDisturbance(rounds.back())) return disturbance;
  if (plan.roundsToRecord > 0) {
    const Outcome fine{rounds.size() < plan.roundsToRecord ? Verdict::ready : Verdict::recorded};
    return findOtherConditionsForRecord(plan.job->conditions, rounds).value_or(fine);
  }
  if (plan.otherHardware.empty()) return findOtherConditions(plan.job->conditions, rounds);
  if (rounds.size() < kUnjudgedRounds) return Outcome();
  return Outcome::because(
      Reason::otherHardware,
      plan.otherHardware + "; what follows holds for this card only, and is no verdict on the record");
}

/// A time that holds says nothing of code whose reference was there to be asked, and was not.
void requireAudit(const RunPlan& plan, const Audit& audit, Outcome& outcome) {
  const bool isMissing = audit.reason == Reason::noReference && !plan.job->reference.isUnnamed;
  if (outcome.verdict != Verdict::reproduced || (!isMissing && audit.reason != Reason::referenceFailed))
    return;
  const std::string_view remedy = !isMissing ? "; pass --python with a Python that can run the reference"
                                  : contains(audit.message, "; pass")
                                      ? ""
                                      : "; pass --source with a folder that holds it";
  outcome = Outcome::because(Reason::unaudited,
                             fmt::format("{}, but the outputs of {} were not compared: {}{}", outcome.message,
                                         plan.name, audit.message, remedy),
                             audit.log);
}

void requireSteadiness(const std::optional<Expected<CalibrationRecord>>& calibration, Judgement& judgement) {
  if (!calibration || !judgement.measured) return;
  if (*calibration) {
    judgement.outcome = (*calibration)->findUnsteadiness().value_or(judgement.outcome);
    return;
  }
  const Outcome& failure = calibration->error();
  judgement.notes.push_back(fmt::format("the card's steadiness was not checked: in the calibration, {}{}{}",
                                        failure.message, failure.log.empty() ? "" : ": ", failure.log));
}

void noteConditions(const RunPlan& plan, std::span<const Round> rounds, const Method& method,
                    Judgement& judgement) {
  addRoundNotes(rounds, judgement.notes);
  for (std::string& note : uncheckedConditions(plan.job->conditions, rounds))
    addNote(judgement.notes, std::move(note));
  if (rounds.empty() || plan.roundsToRecord > 0) return;
  for (const Excuse& excuse : cardExcuses(plan.job->conditions, rounds, method.tolerance)) {
    if (!contains(judgement.outcome.message, excuse.why)) addNote(judgement.notes, excuse.why);
  }
  const auto holdsTheHost = [](const Round& round) { return observationOf(round, false).isLaunchBound; };
  if (!method.onHost && std::ranges::any_of(rounds, holdsTheHost))
    judgement.notes.emplace_back("the call held the host for over 80% of its time, so it is launch-bound");
}

/// A claim that fails decides. Else one that is open does, and else the first. The figures are the first's.
Judgement judgeRatios(const PairPlan& plan, const PairMeasurements& measured,
                      const std::vector<std::vector<Observation>>& turns, const Method& method) {
  std::vector<Excuse> excuses;
  for (size_t index = 0; index < plan.runs.size(); ++index) {
    // Whichever way a condition moves a run's time, it moves the ratio one way or the other.
    for (const Excuse& excuse : allExcuses(plan.runs[index], measured.runs[index].rounds, method.tolerance))
      excuses.push_back({Reason::none, excuse.why, excuse.reach});
  }
  std::vector<Judgement> claims;
  const auto judgeRatio = [&](const TimingClaim& claim, size_t faster, std::optional<size_t> rival) {
    std::vector<Observation> ratios;
    std::ranges::transform(turns, std::back_inserter(ratios),
                           [&](const auto& turn) { return ratioOf(turn, faster, rival); });
    claims.push_back(judgeClaim(claim, method.tolerance, ratios, excuses));
  };
  if (plan.speedup) judgeRatio({.value = *plan.speedup, .form = TimingClaim::Form::speedup}, 0, 1);
  if (plan.fastest) judgeRatio({.value = 1, .form = TimingClaim::Form::lead}, *plan.fastest, {});
  Judgement judgement = claims.front();
  const Outcome& last = claims.back().outcome;
  const bool isLastDeciding =
      last.verdict == Verdict::notReproduced || (last.verdict != Verdict::reproduced && !judgement.isOpen());
  if (judgement.outcome.verdict != Verdict::notReproduced && isLastDeciding) judgement.outcome = last;
  return judgement;
}

/// The ratio of the values that a new record states, with a 95% interval from the ratios of the turns.
Judgement measureSpeedup(const PairPlan& plan, const PairMeasurements& measured,
                         const std::vector<std::vector<Observation>>& turns) {
  const auto stated = [&, isMedian = plan.runs[0].claim.isMedian](size_t index) {
    return observationOf(typicalRound(measured.runs[index].rounds, isMedian), isMedian).value;
  };
  std::vector<Observation> ratios;
  std::ranges::transform(turns, std::back_inserter(ratios),
                         [](const auto& turn) { return ratioOf(turn, 0, 1); });
  const double ratio = stated(1) / stated(0);
  const Interval interval = intervalOf(ratios, 0.025);
  return {.measured = ratio,
          .interval = Interval{std::min(ratio, interval.low), std::max(ratio, interval.high)}};
}

void noteAudit(const RunPlan& run, const std::optional<Audit>& audit, std::vector<std::string>& notes) {
  if (!audit || run.roundsToRecord > 0) return;
  if (audit->failed())
    notes.push_back(fmt::format("the audit of {} failed here: {}", run.name, audit->message));
  if (audit->status == Audit::Status::unavailable && audit->reason != Reason::isReference)
    notes.push_back(fmt::format("the outputs of {} were not compared: {}", run.name, audit->message));
}

}  // namespace

const Round* Measurements::firstRound() const {
  if (!rounds.empty()) return &rounds.front();
  return audit && audit->round ? &*audit->round : nullptr;
}

bool getsVerdict(const RunPlan& plan, const Method& method) {
  return !method.isRehearsal() && plan.otherHardware.empty() && plan.roundsToRecord == 0;
}

bool restsOnTimes(const Outcome& outcome) {
  constexpr std::array kReasons{Reason::slower,      Reason::faster,          Reason::undecided,
                                Reason::launchBound, Reason::impreciseRecord, Reason::unaudited};
  return outcome.verdict == Verdict::reproduced || std::ranges::count(kReasons, outcome.reason) > 0;
}

const Round& typicalRound(std::span<const Round> rounds, bool isMedian) {
  std::vector<std::pair<double, size_t>> values;
  for (const Round& round : rounds) values.emplace_back(observationOf(round, isMedian).value, values.size());
  std::ranges::sort(values);
  return rounds[values[values.size() / 2].second];
}

std::optional<Outcome> findObstacle(const RunPlan& plan, const Measurements& measured, const Method& method) {
  if (!plan.isReady()) return plan.outcome;
  if (measured.failure) return measured.failure;
  const std::optional<Audit>& audit = measured.audit;
  if (audit && audit->failed() && (plan.roundsToRecord > 0 || getsVerdict(plan, method)))
    return method.isRehearsal() ? rehearsed(method) : Outcome::because(audit->reason, audit->message);
  if (const Round* first = measured.firstRound(); first != nullptr && !first->claimed.imports.strays.empty())
    return refusalOfStray(first->claimed.imports.strays.front());
  // A solution's record holds its reference's time too.
  if (audit && audit->reason == Reason::referenceFailed && plan.roundsToRecord > 1)
    return Outcome::because(audit->reason, audit->message, audit->log);
  if (audit && audit->exceedsStatedLimits && plan.roundsToRecord > 0) {
    return Outcome::because(
        Reason::invalidRecord,
        "the code is as accurate as its reference, but its errors are beyond the workload's "
        "limits, which are tighter than the reference's own rounding");
  }
  return findFalseTimes(measured.rounds);
}

Judgement judgeAudit(const RunPlan& plan, const Measurements& measured) {
  Judgement judgement{.outcome = measured.failure.value_or(plan.outcome)};
  noteMeasuring(measured, judgement.notes);
  const std::optional<Audit>& audit = measured.audit;
  if (!audit) return judgement;
  const Verdict verdict = audit->status == Audit::Status::passed     ? Verdict::passed
                          : audit->failed()                          ? Verdict::notReproduced
                          : audit->reason == Reason::referenceFailed ? Verdict::refused
                                                                     : Verdict::inconclusive;
  judgement.outcome = {verdict, audit->reason, audit->message, audit->log};
  return judgement;
}

Judgement judge(const RunPlan& plan, const Measurements& measured, const Method& method) {
  if (!plan.isReady()) return {.outcome = plan.outcome, .notes = plan.notes};
  std::span<const Round> rounds = measured.rounds;
  if (findFalseTimes(rounds)) rounds = rounds.first(rounds.size() - 1);
  const auto observe = [&](const Round& round) { return observationOf(round, plan.claim.isMedian); };
  Judgement judgement;
  if (!rounds.empty() && plan.roundsToRecord > 0) {
    judgement.measured = observe(typicalRound(rounds, plan.claim.isMedian)).value;
  } else if (!rounds.empty()) {
    std::vector<Observation> observations;
    std::ranges::transform(rounds, std::back_inserter(observations), observe);
    judgement =
        judgeClaim(plan.claim, method.tolerance, observations, allExcuses(plan, rounds, method.tolerance));
  }
  const std::optional<Outcome> obstacle = findObstacle(plan, measured, method);
  judgement.outcome = obstacle.value_or(withoutVerdict(plan, rounds, method).value_or(judgement.outcome));
  judgement.notes = plan.notes;
  if (measured.audit) requireAudit(plan, *measured.audit, judgement.outcome);
  noteMeasuring(measured, judgement.notes);
  requireSteadiness(measured.calibration, judgement);
  if (judgement.outcome.verdict == Verdict::reproduced && plan.job->reference.isUnnamed)
    judgement.notes.emplace_back("only the time was confirmed, since the operation names no reference");
  noteConditions(plan, measured.rounds, method, judgement);
  return judgement;
}

PairJudgement judge(const PairPlan& plan, const PairMeasurements& measured, const Method& method) {
  if (measured.runs.empty()) return {{.outcome = plan.outcome}};
  std::optional<Outcome> obstacle;
  size_t count = SIZE_MAX;
  for (size_t index = 0; index < plan.runs.size(); ++index) {
    const Measurements& own = measured.runs[index];
    const std::optional<Outcome> found = findObstacle(plan.runs[index], own, method);
    if (found && !obstacle) obstacle = found->about(plan.runs[index].name);
    count = std::min(count, own.rounds.size() - (findFalseTimes(own.rounds) ? 1 : 0));
  }
  PairJudgement judgement;
  std::vector<std::vector<Observation>> turns(count);
  for (size_t turn = 0; turn < count; ++turn) {
    for (size_t index = 0; index < plan.runs.size(); ++index)
      turns[turn].push_back(
          observationOf(measured.runs[index].rounds[turn], plan.runs[index].claim.isMedian));
    std::ranges::transform(turns[turn], std::back_inserter(judgement.timesNs.emplace_back()),
                           &Observation::value);
  }
  if (count > 0) {
    static_cast<Judgement&>(judgement) = plan.runs[0].roundsToRecord > 0
                                             ? measureSpeedup(plan, measured, turns)
                                             : judgeRatios(plan, measured, turns, method);
  }
  // Any run's reason to give no verdict is the pair's, and one that ends the turns comes first.
  std::optional<Outcome> unjudged;
  for (size_t index = 0; index < plan.runs.size(); ++index) {
    const auto own =
        withoutVerdict(plan.runs[index], std::span(measured.runs[index].rounds).first(count), method);
    if (own && (!unjudged || (own->verdict > Verdict::recorded && unjudged->verdict <= Verdict::recorded)))
      unjudged = own;
    noteAudit(plan.runs[index], measured.runs[index].audit, judgement.notes);
  }
  judgement.outcome = obstacle.value_or(unjudged.value_or(judgement.outcome));
  for (size_t index = 0; index < plan.runs.size(); ++index) {
    if (const auto& audit = measured.runs[index].audit)
      requireAudit(plan.runs[index], *audit, judgement.outcome);
  }
  requireSteadiness(measured.calibration, judgement);
  return judgement;
}

}  // namespace ki
