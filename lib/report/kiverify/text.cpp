#include "report/kiverify/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.h"
#include "base/wording.h"
#include "report/kiverify/attestation.h"
#include "rerun/judge/gaps.h"

namespace ki {
namespace {

std::string paintVerdict(Verdict verdict, std::string_view text, const Palette& palette) {
  if (exitCodeOf(verdict) == 0) return palette.green(text);
  return verdict == Verdict::notReproduced ? palette.red(text) : palette.yellow(text);
}

std::string verdictLabel(const Outcome& outcome, const Palette& palette) {
  std::string label(nameOf(outcome.verdict));
  if (outcome.reason != Reason::none) label += fmt::format("[{}]", nameOf(outcome.reason));
  return paintVerdict(outcome.verdict, label, palette);
}

std::string detailLine(std::string_view label, std::string_view text) {
  return text.empty() ? "" : fmt::format("  {:<9} {}\n", label, printable(text));
}

std::string logLines(std::string_view log) {
  std::string text;
  while (!log.empty()) text += fmt::format("  | {}\n", printable(takeLine(log)));
  return text;
}

std::string explanation(const Outcome& outcome) {
  return fmt::format("  {}\n{}", printable(outcome.message), logLines(outcome.log));
}

std::string heading(const Outcome& outcome, std::string_view name, const std::optional<Digest>& digest,
                    const Palette& palette) {
  return fmt::format("{}: {}{}\n{}", verdictLabel(outcome, palette), palette.bold(printable(name)),
                     digest ? fmt::format(" ({})", digest->brief()) : "", explanation(outcome));
}

std::string caveatLines(const RunResult& one) {
  std::string text;
  if (!one.measured.audit) return text;
  for (const auto& [name, message] : one.measured.audit->caveats)
    text += detailLine("caveat", fmt::format("{}: {}", name, message));
  return text;
}

std::string auditLines(const RunResult& one, const Palette& palette) {
  // Where the audit decided the verdict, the heading has said it all.
  if (!one.measured.audit || (one.measured.audit->reason != Reason::none &&
                              one.measured.audit->reason == one.judgement.outcome.reason))
    return "";
  const std::string line = detailLine(
      "audit", describeAudit(*one.measured.audit) + (one.plan.otherHardware.empty() ? "" : ", on this card"));
  return (one.measured.audit->failed() ? palette.red(line) : line) + logLines(one.measured.audit->log);
}

std::string ratioText(double ratio) {
  return fmt::format("{:#.4g}×", ratio);
}

std::string countsOf(const std::vector<Verdict>& verdicts, const Palette& palette) {
  std::vector<std::string> counts;
  for (const Verdict verdict : kVerdicts) {
    const auto count = static_cast<double>(std::ranges::count(verdicts, verdict));
    if (count > 0)
      counts.push_back(paintVerdict(verdict, fmt::format("{} {}", grouped(count), nameOf(verdict)), palette));
  }
  return fmt::format("{}.", fmt::join(counts, ", "));
}

std::string measuredText(const RunResult& one) {
  if (!one.judgement.measured) return "";
  const std::string interval = one.judgement.interval
                                   ? fmt::format(" ({} to {})", formatTime(one.judgement.interval->low),
                                                 formatTime(one.judgement.interval->high))
                                   : "";
  return fmt::format("{}{} in {}", formatTime(*one.judgement.measured), interval,
                     counted(one.measured.rounds.size(), "round"));
}

std::string driftText(const RunResult& one) {
  const CalibrationRecord* record = one.measured.calibrationRecord();
  if (record == nullptr || !record->after) return "";
  return fmt::format("{:.1f}% at most in the calibration kernels", record->drift() * 100);
}

std::string methodLines(const RunResult& one) {
  const TimingPlan& timing = one.plan.job->timing;
  std::string code = fmt::format("{}, by {}", one.plan.job->code.path, one.plan.job->interface);
  const Round* round = one.measured.firstRound();
  if (round != nullptr && round->claimed.graphs)
    code += fmt::format("; graphs compiled: {}", grouped(*round->claimed.graphs));
  return detailLine("code", code) +
         detailLine("round", timing.describe() +
                                 (timing.profile.name.empty() ? "" : ", as on " + timing.profile.name)) +
         detailLine("here", round == nullptr ? "" : describeEnvironment(*round)) +
         detailLine("precision", round == nullptr ? "" : describePrecision(*round)) +
         detailLine("drift", driftText(one));
}

}  // namespace

std::string renderRun(const RunResult& result, const Palette& palette) {
  std::string text = heading(result.judgement.outcome, result.plan.name, result.plan.run, palette);
  if (result.plan.job &&
      (result.judgement.outcome.verdict != Verdict::refused || !result.measured.rounds.empty())) {
    const std::string torch =
        result.plan.software.torch.empty() ? "" : " with torch " + result.plan.software.torch;
    if (result.plan.reportedNs) text += detailLine("reported", formatTime(*result.plan.reportedNs) + torch);
    text += detailLine("measured", measuredText(result)) + auditLines(result, palette) + caveatLines(result) +
            methodLines(result);
    for (const std::string& note : result.judgement.notes) text += detailLine("note", note);
  }
  return text + detailLine("files", result.directory) + "\n";
}

std::string renderComparison(const PairResult& result, const Palette& palette) {
  const PairPlan& pair = result.plan;
  const PairJudgement& judgement = result.judgement;
  std::string text = heading(judgement.outcome, "Comparison " + pair.name, pair.comparison, palette);
  std::vector<std::string> names;
  names.reserve(pair.runs.size());
  for (const RunPlan& run : pair.runs) names.push_back(run.name);
  text += detailLine("runs", listOf(names));
  if (pair.speedup && judgement.outcome.verdict != Verdict::recorded)
    text += detailLine("reported", "a speed-up of " + ratioText(*pair.speedup));
  if (pair.fastest) text += detailLine("reported", names[*pair.fastest] + " is the fastest");
  if (judgement.measured) {
    const std::string interval = judgement.interval
                                     ? fmt::format(" ({} to {})", ratioText(judgement.interval->low),
                                                   ratioText(judgement.interval->high))
                                     : "";
    text += detailLine(pair.fastest && !pair.speedup ? "lead" : "speed-up",
                       fmt::format("{}{} in {} each, on {}", ratioText(*judgement.measured), interval,
                                   counted(judgement.timesNs.size(), "round"),
                                   result.device() ? result.device()->name : "the CPU"));
  }
  for (const std::string& note : judgement.notes) text += detailLine("note", note);
  return text + detailLine("files", result.directory) + "\n";
}

std::string renderCheck(const Results& checked, std::string_view command, const Palette& palette) {
  std::string text;
  for (const RunResult& one : checked.runs) {
    const Outcome& outcome = one.judgement.outcome;
    const std::optional<Audit>& audit = one.measured.audit;
    std::string label(audit && outcome.verdict != Verdict::refused ? nameOf(audit->status)
                                                                   : nameOf(outcome.verdict));
    if (outcome.reason != Reason::none) label += fmt::format("[{}]", nameOf(outcome.reason));
    text += fmt::format("{}: {}\n{}{}", paintVerdict(outcome.verdict, label, palette),
                        palette.bold(printable(one.plan.name)), explanation(outcome), caveatLines(one));
    if (audit && !audit->operators.empty()) text += detailLine("ran", listOf(audit->operators, "and", 12));
    if (const Round* round = one.measured.firstRound())
      text += detailLine("here", describeEnvironment(*round));
    for (const std::string& note : one.judgement.notes) text += detailLine("note", note);
    if (audit && audit->failed() && audit->seed)
      text += detailLine("repeat", fmt::format("{} --seed {}", command, *audit->seed));
  }
  if (checked.runs.size() < 2) return text;
  return text + fmt::format("Passed {} of {}.\n", checked.countOf(Verdict::passed),
                            counted(checked.runs.size(), "workload"));
}

std::string renderRecording(const Results& recording, const Palette& palette) {
  std::string text;
  for (const RunResult& run : recording.runs) text += renderRun(run, palette);
  for (const PairResult& pair : recording.pairs) text += renderComparison(pair, palette);
  const auto isAudited = [](const RunResult& run) { return run.plan.isAudited; };
  const auto isRecorded = [](const RunResult& run) { return !run.directory.empty(); };
  const auto hasFailed = [](const RunResult& run) {
    return run.measured.audit && run.measured.audit->failed();
  };
  const size_t failures = std::ranges::count_if(recording.runs, hasFailed);
  const size_t workloads = std::ranges::count_if(recording.runs, isAudited);
  if (workloads == 1)
    return failures > 0 ? text + palette.red("The audit failed, so nothing was written.") + "\n" : text;
  text += fmt::format("Recorded {} of {}.", std::ranges::count_if(recording.runs, isRecorded),
                      counted(workloads, "workload"));
  return text + (failures > 0 ? " " + palette.red(counted(failures, "audit") + " failed.") : "") + "\n";
}

std::string renderVerdictCounts(const Results& all, const Palette& palette) {
  if (all.runs.empty() && all.pairs.empty()) return "No run was selected.\n";
  std::vector<Verdict> runs;
  std::vector<Verdict> pairs;
  std::vector<std::string> sentences;
  size_t failedAudits = 0;
  for (const RunResult& run : all.runs) {
    runs.push_back(run.judgement.outcome.verdict);
    failedAudits += run.measured.audit && run.measured.audit->failed() ? 1 : 0;
  }
  std::ranges::transform(all.pairs, std::back_inserter(pairs),
                         [](const PairResult& result) { return result.judgement.outcome.verdict; });
  if (!runs.empty()) sentences.push_back(countsOf(runs, palette));
  if (!pairs.empty()) sentences.push_back("Comparisons: " + countsOf(pairs, palette));
  if (failedAudits > 0) sentences.push_back(palette.red(counted(failedAudits, "audit") + " failed."));
  if (std::ranges::count(runs, Verdict::ready) + std::ranges::count(pairs, Verdict::ready) > 0)
    sentences.emplace_back("No code was run; --rerun measures.");
  return fmt::format("{}\n", fmt::join(sentences, " "));
}

std::string renderSelfTest(const SelfTest& test, const Palette& palette) {
  std::string text;
  if (test.device) text += palette.bold(printable(test.device->name)) + "\n";
  for (const SelfCheck& check : test.checks) {
    text += fmt::format("  {} {}: {}\n", check.passed ? palette.green("passed") : palette.red("FAILED"),
                        check.name, check.message);
    const GapSummary gaps = summarizeGaps(check.round.claimed);
    text += fmt::format("         gap {}, and {} for an empty call; overrun {}, margin {}\n",
                        formatTime(gaps.medianNs), formatTime(gaps.emptyNs), formatTime(gaps.overrunNs),
                        formatTime(gaps.marginNs));
  }
  for (const std::string& note : test.notes) text += fmt::format("  note: {}\n", printable(note));
  if (test.obstacle)
    text += fmt::format("{}: the self-test\n{}", verdictLabel(*test.obstacle, palette),
                        explanation(*test.obstacle));
  return text;
}

}  // namespace ki
