#pragma once

#include <functional>

#include "rerun/judge/judge.h"
#include "rerun/runners/runner.h"

namespace ki {

struct RunResult {
  RunPlan plan;
  Measurements measured;
  Judgement judgement;
  /// Where its files are, if they were kept.
  std::string directory;
};

struct PairResult {
  PairPlan plan;
  PairMeasurements measured;
  PairJudgement judgement;
  std::string directory;

  std::optional<Device> device() const {
    return judgement.timesNs.empty() ? std::nullopt : measured.runs[0].rounds[0].observed.device;
  }
};

/// All that one command verifies or records.
struct Results {
  std::vector<RunResult> runs;
  std::vector<PairResult> pairs;

  size_t countOf(Verdict verdict) const;
  /// 1 if any run or Comparison is not reproduced, else 3 if any is inconclusive, else 4 if any is refused.
  int exitCode() const;
};

/// Each of these may be empty.
struct Listener {
  /// Told of each round as it starts: 0 for a run's audit, and then from 1.
  std::function<void(size_t round)> onRound;
  /// Told of each run as soon as it has its outcome, in order, and then of each Comparison.
  std::function<void(RunResult)> onRun;
  std::function<void(PairResult)> onPair;
  /// Told of each workload of a sweep as it starts, with its number from 1.
  std::function<void(size_t number, size_t count, const std::string& name)> onWorkload;
};

/// Measures until judge() needs no more. --check, --record and --rerun are uses of it.
class Pipeline {
 public:
  Pipeline(Supervisor& supervisor, const Method& method, Listener listener = {})
      : supervisor_(supervisor), method_(method), listener_(std::move(listener)), calibrator_(supervisor) {}

  /// A run's rounds also serve the Comparisons that name it. A run that only a Comparison names is audited
  /// and measured for it, and gets no verdict of its own.
  void measure(const Plan& plan);
  RunResult measure(const RunPlan& plan);
  PairResult measure(const PairPlan& plan);
  /// The audit alone.
  RunResult check(const RunPlan& plan);

 private:
  /// The code with one workload. Only a suite has several.
  struct Case {
    std::string label;
    Program program;
    std::optional<Audit> audit;
  };
  /// A run that has been prepared and audited.
  struct Subject {
    const RunPlan& plan;
    bool wantsVerdict;
    std::vector<Case> cases;
    Measurements measured;

    /// Takes the audit of the case that fared worst.
    void sumUpAudits();
  };

  Subject begin(const RunPlan& plan, bool wantsVerdict);
  Expected<Case> prepare(Job job, bool isAudited);
  /// Checks the round's outputs too, if the audit compared any, and amends the audit.
  Expected<Round> runRound(Case& one, const TimingPlan& timing);
  Expected<Round> runRound(Subject& subject);
  /// Begins a run of the plan at its first use. Null for any other run.
  Subject* planned(const std::optional<Digest>& run);
  /// Adds a round to `borrower`, if given, and to the subject's own while those give no verdict.
  void addRound(Subject& subject, Measurements* borrower);
  void closeCalibration(std::optional<Expected<CalibrationRecord>>& calibration, const Judgement& judgement);

  Supervisor& supervisor_;
  Method method_;
  Listener listener_;
  Calibrator calibrator_;
  Builds builds_;
  /// Extensions that did not build, by their digests. Each try takes minutes, and no workload changes it.
  std::map<Digest, Outcome> unbuilt_;
  std::map<Digest, const RunPlan*> planned_;
  std::map<Digest, Subject> begun_;
};

}  // namespace ki
