#include "rerun/verify/pipeline.h"

#include <deque>

#include "rerun/audit/audit.h"
#include "rerun/audit/reference.h"
#include "rerun/audit/timed_checks.h"

namespace ki {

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

Pipeline::Subject Pipeline::begin(const RunPlan& plan, bool wantsVerdict) {
  Subject subject{plan, wantsVerdict};
  Measurements& measured = subject.measured;
  if (!plan.isReady()) return subject;
  if (listener_.onRound && plan.isAudited) listener_.onRound(0);
  Job job = *plan.job;
  sizeOutputs(job, supervisor_);
  const Expected<Program> program = findRunner(job.interface)->prepare(job, supervisor_, builds_);
  if (program) subject.program = *program;
  if (!program) measured.failure = program.error();
  if (program && plan.isAudited) {
    Expected<Audit> audit = auditJob(job, *program, supervisor_, method_.seed);
    if (!audit) measured.failure = audit.error();
    if (audit) measured.audit = std::move(*audit);
  }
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

Expected<Round> Pipeline::runRound(Subject& subject) {
  std::optional<Audit>& audit = subject.measured.audit;
  if (!audit || !audit->yardstick || audit->failed())
    return supervisor_.runRound(*subject.program, subject.plan.job->timing);
  return runCheckedRound(*subject.program, supervisor_, method_.tolerance, *audit);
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
