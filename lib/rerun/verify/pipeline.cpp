#include "rerun/verify/pipeline.h"

#include <deque>

#include "base/strings.h"
#include "rerun/audit/audit.h"
#include "rerun/audit/reference.h"
#include "rerun/audit/timed_checks.h"
#include "rerun/judge/clock.h"
#include "rerun/verify/suite.h"

namespace ki {
namespace {

/// A load that begins in a round looks like a false clock, so such a round is dropped and taken again.
constexpr int kTriesOfARound = 4;

}  // namespace

size_t Results::countOf(Verdict verdict) const {
  return std::ranges::count_if(
      runs, [&](const RunResult& run) { return run.judgement.outcome.verdict == verdict; });
}

int Results::exitCode() const {
  for (const Verdict verdict : {Verdict::notReproduced, Verdict::inconclusive, Verdict::refused}) {
    const auto hasIt = [&](const PairResult& pair) { return pair.judgement.outcome.verdict == verdict; };
    if (countOf(verdict) > 0 || std::ranges::any_of(pairs, hasIt)) return exitCodeOf(verdict);
  }
  return 0;
}

void Pipeline::Subject::sumUpAudits() {
  if (cases.empty() || !cases[0].audit) return;
  const Case& worst = *std::ranges::max_element(cases, {}, [](const Case& one) {
    const Audit& audit = *one.audit;
    return std::tuple(audit.failed(), audit.reason == Reason::referenceFailed,
                      audit.status != Audit::Status::passed, audit.caveats.size());
  });
  Audit& audit = measured.audit.emplace(*worst.audit);
  if (plan.job->suite.size() < 2) return;
  const bool passed = audit.status == Audit::Status::passed;
  audit.message.insert(0, passed ? "in each case, " : fmt::format("in the case {}, ", worst.label));
}

Expected<Pipeline::Case> Pipeline::prepare(Job job, bool isAudited) {
  if (const auto known = unbuilt_.find(job.code.digest()); known != unbuilt_.end())
    return tl::unexpected(known->second);
  sizeOutputs(job, supervisor_);
  const Expected<Program> program = findRunner(job.interface)->prepare(job, supervisor_, builds_);
  if (!program) return tl::unexpected(program.error());
  if (!isAudited) return Case{.program = *program};
  Expected<Audit> audit = auditJob(job, *program, supervisor_, method_.seed);
  if (audit) return Case{.program = *program, .audit = std::move(*audit)};
  const Outcome& failure = audit.error();
  if (program->code.kind == "extension" && contains(failure.message, "the extension "))
    unbuilt_.emplace(job.code.digest(), failure);
  return tl::unexpected(failure);
}

Pipeline::Subject Pipeline::begin(const RunPlan& plan, bool wantsVerdict) {
  Subject subject{plan, wantsVerdict};
  Measurements& measured = subject.measured;
  if (!plan.isReady()) return subject;
  if (listener_.onRound && plan.isAudited) listener_.onRound(0);
  for (Job& job : casesOf(*plan.job)) {
    Expected<Case> one = prepare(std::move(job), plan.isAudited);
    if (!one) {
      measured.failure = one.error();
      break;
    }
    if (!plan.job->suite.empty()) one->label = plan.job->suite[subject.cases.size()].label;
    subject.cases.push_back(std::move(*one));
  }
  if (!measured.failure) subject.sumUpAudits();
  measured.isolation = supervisor_.isolation();
  if (wantsVerdict && getsVerdict(plan, method_) && !findObstacle(plan, measured, method_))
    measured.calibration = calibrator_.open();
  return subject;
}

Pipeline::Subject* Pipeline::planned(const std::optional<Digest>& run) {
  if (!run || !planned_.contains(*run)) return nullptr;
  if (!begun_.contains(*run)) begun_.emplace(*run, begin(*planned_.at(*run), true));
  return &begun_.at(*run);
}

void Pipeline::closeCalibration(std::optional<Expected<CalibrationRecord>>& calibration,
                                const Judgement& judgement) {
  if (calibration && *calibration && restsOnTimes(judgement.outcome)) calibrator_.close(**calibration);
}

RunResult Pipeline::check(const RunPlan& plan) {
  const Measurements measured = begin(plan, false).measured;
  return {plan, measured, judgeAudit(plan, measured)};
}

Expected<Round> Pipeline::runRound(Case& one, const TimingPlan& timing) {
  for (int tries = 1;; ++tries) {
    Expected<Round> round = one.audit && one.audit->yardstick && !one.audit->failed()
                                ? runCheckedRound(one.program, supervisor_, method_.tolerance, *one.audit)
                                : supervisor_.runRound(one.program, timing);
    if (!round || tries == kTriesOfARound || !findClockMismatch(*round)) return round;
  }
}

Expected<Round> Pipeline::runRound(Subject& subject) {
  const Job& job = *subject.plan.job;
  std::vector<Round> rounds;
  for (Case& one : subject.cases) {
    Expected<Round> round = runRound(one, job.timing);
    if (!round) return round;
    rounds.push_back(std::move(*round));
  }
  subject.sumUpAudits();
  return scoreOf(rounds, job.isGeometric);
}

void Pipeline::addRound(Subject& subject, Measurements* borrower) {
  const bool isOwn = subject.wantsVerdict && judge(subject.plan, subject.measured, method_).isOpen();
  Measurements* own = isOwn ? &subject.measured : nullptr;
  if (listener_.onRound) listener_.onRound((isOwn ? own : borrower)->rounds.size() + 1);
  const Expected<Round> round = runRound(subject);
  if (borrower != nullptr) borrower->audit = subject.measured.audit;
  for (Measurements* taker : {own, borrower}) {
    if (taker != nullptr && round) taker->rounds.push_back(*round);
    if (taker != nullptr && !round) taker->failure = round.error();
  }
  if (isOwn) closeCalibration(own->calibration, judge(subject.plan, *own, method_));
}

RunResult Pipeline::measure(const RunPlan& plan) {
  Subject* begun = planned(plan.run);
  Subject subject = begun != nullptr ? std::move(*begun) : begin(plan, true);
  if (begun != nullptr) begun_.erase(*plan.run);
  while (judge(plan, subject.measured, method_).isOpen()) addRound(subject, nullptr);
  return {plan, subject.measured, judge(plan, subject.measured, method_)};
}

PairResult Pipeline::measure(const PairPlan& plan) {
  PairMeasurements measured;
  if (plan.outcome.verdict != Verdict::ready) return {plan, measured, judge(plan, measured, method_)};
  std::deque<Subject> helpers;
  std::vector<Subject*> subjects;
  for (const RunPlan& run : plan.runs) {
    Subject* subject = planned(run.run);
    subjects.push_back(subject != nullptr ? subject : &helpers.emplace_back(begin(run, false)));
    measured.runs.push_back({.audit = subjects.back()->measured.audit,
                             .failure = subjects.back()->measured.failure,
                             .isolation = supervisor_.isolation()});
  }
  const auto isOpen = [&] { return judge(plan, measured, method_).isOpen(); };
  if (isOpen() &&
      std::ranges::all_of(plan.runs, [&](const RunPlan& run) { return getsVerdict(run, method_); }))
    measured.calibration = calibrator_.open();
  for (size_t next = 0; isOpen(); next = (next + 1) % subjects.size())
    addRound(*subjects[next], &measured.runs[next]);
  closeCalibration(measured.calibration, judge(plan, measured, method_));
  return {plan, measured, judge(plan, measured, method_)};
}

void Pipeline::measure(const Plan& plan) {
  for (const RunPlan& run : plan.runs) {
    if (run.run) planned_.emplace(*run.run, &run);
  }
  std::vector<std::optional<PairResult>> pairs(plan.pairs.size());
  for (const RunPlan& run : plan.runs) {
    for (size_t index = 0; index < pairs.size(); ++index) {
      if (!pairs[index] && std::ranges::count(plan.pairs[index].runs, run.run, &RunPlan::run) > 0)
        pairs[index] = measure(plan.pairs[index]);
    }
    listener_.onRun(measure(run));
  }
  for (size_t index = 0; index < pairs.size(); ++index)
    listener_.onPair(pairs[index] ? std::move(*pairs[index]) : measure(plan.pairs[index]));
}

}  // namespace ki
