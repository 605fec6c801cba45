#include "rerun/record/recording.h"

#include <cmath>
#include <filesystem>

#include "authoring/destination.h"
#include "model/vocabulary.h"
#include "rerun/measure/inspection.h"
#include "rerun/record/folder.h"
#include "rerun/verify/evidence.h"
#include "rerun/verify/pair.h"

namespace ki {
namespace {

/// An odd number, so that one round is the median.
constexpr size_t kSolutionRounds = 5;

/// The ratio of the values that the record states, with a 95% interval from the ratios of the turns.
void measureSpeedup(const RecordPlan& plan, PairVerification& pair) {
  const Verification& solution = plan.entrants[0].result;
  const Verification& reference = plan.entrants[1].result;
  const bool isMedian = solution.claim.isMedian;
  std::vector<double> logarithms;
  double within = 0;
  for (size_t turn = 0; turn < solution.rounds.size(); ++turn) {
    const RoundTime own(solution.rounds[turn], isMedian);
    const RoundTime other(reference.rounds[turn], isMedian);
    pair.timesNs.push_back({own.valueNs, other.valueNs});
    logarithms.push_back(std::log(other.valueNs / own.valueNs));
    within += own.relativeVariance + other.relativeVariance;
  }
  const SampleSummary summary = summarizeSamples(logarithms);
  const auto turns = static_cast<double>(summary.count);
  const double reach = (turns > 1 ? studentT(turns - 1, 0.025) : kZ95) *
                       std::sqrt(std::max(summary.variance(), within / turns) / turns);
  const double ratio = RoundTime(typicalRound(reference), isMedian).valueNs /
                       RoundTime(typicalRound(solution), isMedian).valueNs;
  pair.measured = ratio;
  pair.interval = {std::min(ratio, std::exp(summary.mean - reach)),
                   std::max(ratio, std::exp(summary.mean + reach))};
  pair.device = solution.rounds[0].device;
}

class Recording {
 public:
  Recording(RecordPlan plan, Workers& workers, const RerunSettings& settings)
      : plan_(std::move(plan)),
        workers_(workers),
        settings_(settings),
        rehearsal_(rehearsalOutcome(workers, settings)) {
    pair_.name = subject().name + "-vs-reference";
    Tree tree;
    const bool isMedian =
        canonicalStatistic(plan_.protocol->read(tree).at("/spec/measurement/primaryStatistic").text()) ==
        "median";
    for (Entrant& entrant : plan_.entrants) {
      Verification& run = entrant.result;
      run.claim.isMedian = isMedian;
      run.notes.insert(run.notes.end(), run.job->timing.notes.begin(), run.job->timing.notes.end());
      // Their values stay out of the record, since one may be a secret.
      const auto unstated = readStatedVariables({}, run.job->sourceBytes, false).unstated;
      if (!unstated.empty()) run.notes.push_back(describeUnstated(unstated));
    }
  }

  Verifications make(const std::string& directory) {
    const std::optional<Outcome> obstacle = measure();
    for (MeasuredRun& measurement : measurements_) measurement.noteConditions();
    if (obstacle) {
      subject().outcome = *obstacle;
      return {.runs = {subject()}};
    }
    for (Entrant& entrant : plan_.entrants)
      entrant.result.measuredNs =
          RoundTime(typicalRound(entrant.result), entrant.result.claim.isMedian).valueNs;
    if (plan_.entrants.size() == 2) measureSpeedup(plan_, pair_);
    const Outcome outcome = rehearsal_ ? *rehearsal_ : write(directory);
    Verifications all;
    for (Entrant& entrant : plan_.entrants) {
      entrant.result.outcome = outcome;
      if (outcome.verdict != Verdict::recorded) entrant.result.run.reset();
      all.runs.push_back(entrant.result);
    }
    if (plan_.entrants.size() == 1 || outcome.verdict == Verdict::refused) return all;
    pair_.runs = all.runs;
    pair_.outcome = outcome;
    if (outcome.verdict == Verdict::recorded) {
      pair_.outcome.message = pair_.comparison
                                  ? "the record claims this speed-up"
                                  : "the record claims no speed-up, since the outputs were not compared";
    }
    all.pairs.push_back(pair_);
    return all;
  }

 private:
  Verification& subject() { return plan_.entrants[0].result; }

  /// Gives the reason why there can be no record, if there is one besides a rehearsal.
  std::optional<Outcome> measure() {
    if (const Device* device = workers_.onHost() ? nullptr : std::get_if<Device>(&workers_.device())) {
      if (device->mig) return Outcome::because(Reason::hardwareMismatch, *hardwareDifference({}, *device));
    }
    for (Entrant& entrant : plan_.entrants) measurements_.emplace_back(entrant.result, workers_, settings_);
    if (auto failure = measurements_[0].audit()) return failure;
    const Audit& audit = *subject().audit;
    if (audit.failed()) return rehearsal_.value_or(Outcome::because(audit.reason, audit.message));
    if (plan_.isSolution && audit.reason == Reason::referenceFailed)
      return Outcome::because(audit.reason, audit.message, audit.log);
    for (size_t turn = 0; turn < (plan_.isSolution && !rehearsal_ ? kSolutionRounds : 1); ++turn) {
      if (auto unfit = addRound(0)) return unfit;
      if (auto unfit = plan_.entrants.size() == 2 ? addRound(1) : std::nullopt) {
        if (unfit->reason != Reason::workerFailed) return unfit->about("the reference");
        return Outcome::because(Reason::referenceFailed, unfit->message, unfit->log).about("the reference");
      }
    }
    return {};
  }

  std::optional<Outcome> addRound(size_t entrant) {
    Verification& run = plan_.entrants[entrant].result;
    if (auto failure = measurements_[entrant].addRound(run.rounds)) return failure;
    if (rehearsal_) return {};
    if (auto disturbance = findDisturbance(run.rounds.back())) return disturbance;
    return findUnfitForRecord(run.job->conditions, run.rounds);
  }

  Outcome write(const std::string& directory) {
    auto files = composeRecord(plan_, pair_);
    if (const auto* fault = std::get_if<Outcome>(&files)) return *fault;
    requireNoRecordIn(directory);
    prepareOutputDirectory(directory);
    writeNewFiles(directory, std::get<0>(std::move(files)), false);
    subject().directory = directory;
    return {Verdict::recorded, Reason::none,
            "wrote " + (std::filesystem::path(directory) / kSubmissionFile).string()};
  }

  RecordPlan plan_;
  Workers& workers_;
  const RerunSettings& settings_;
  std::optional<Outcome> rehearsal_;
  std::deque<MeasuredRun> measurements_;
  PairVerification pair_;
};

}  // namespace

Verifications makeRecord(RecordPlan plan, Workers& workers, const RerunSettings& settings,
                         const std::string& directory) {
  requireRoomForSources(plan, directory);
  return Recording(std::move(plan), workers, settings).make(directory);
}

int exitCodeOfRecording(const Verifications& recording) {
  const Verification& subject = recording.runs.front();
  return exitCodeOf(subject.audit && subject.audit->failed() ? Verdict::notReproduced
                                                             : subject.outcome.verdict);
}

}  // namespace ki
