#include "report/kiverify/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.h"
#include "base/wording.h"
#include "report/kiverify/attestation.h"
#include "rerun/measure/gaps.h"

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

std::string auditLines(const Verification& one, const Palette& palette) {
  // Where the audit decided the verdict, the heading has said it all.
  if (!one.audit || (one.audit->reason != Reason::none && one.audit->reason == one.outcome.reason)) return "";
  const std::string line =
      detailLine("audit", describeAudit(*one.audit) + (one.otherHardware.empty() ? "" : ", on this card"));
  return (one.audit->failed() ? palette.red(line) : line) + logLines(one.audit->log);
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

std::string measuredText(const Verification& one) {
  if (!one.measuredNs) return "";
  const std::string interval = one.intervalNs ? fmt::format(" ({} to {})", formatTime(one.intervalNs->low),
                                                            formatTime(one.intervalNs->high))
                                              : "";
  return fmt::format("{}{} in {}", formatTime(*one.measuredNs), interval,
                     counted(one.rounds.size(), "round"));
}

std::string driftText(const Verification& one) {
  if (!one.calibration || !one.calibration->after) return "";
  return fmt::format("{:.1f}% at most in the calibration kernels", one.calibration->drift() * 100);
}

std::string methodLines(const Verification& one) {
  const TimingPlan& timing = one.job->timing;
  std::string code = fmt::format("{}, by {}", one.job->sourcePath, one.job->interface);
  const Round* round = one.firstRound();
  if (round != nullptr && round->graphs)
    code += fmt::format("; graphs compiled: {}", grouped(*round->graphs));
  return detailLine("code", code) +
         detailLine("round", timing.describe() +
                                 (timing.profile.name.empty() ? "" : ", as on " + timing.profile.name)) +
         detailLine("here", round == nullptr ? "" : describeEnvironment(*round)) +
         detailLine("precision", round == nullptr ? "" : describePrecision(*round)) +
         detailLine("drift", driftText(one));
}

}  // namespace

std::string renderVerification(const Verification& verification, const Palette& palette) {
  std::string text = heading(verification.outcome, verification.name, verification.run, palette);
  if (verification.job &&
      (verification.outcome.verdict != Verdict::refused || !verification.rounds.empty())) {
    const std::string torch =
        verification.recordedTorch.empty() ? "" : " with torch " + verification.recordedTorch;
    if (verification.reportedNs) text += detailLine("reported", formatTime(*verification.reportedNs) + torch);
    text += detailLine("measured", measuredText(verification)) + auditLines(verification, palette) +
            methodLines(verification);
    for (const std::string& note : verification.notes) text += detailLine("note", note);
  }
  return text + detailLine("files", verification.directory) + "\n";
}

std::string renderComparison(const PairVerification& pair, const Palette& palette) {
  std::string text = heading(pair.outcome, "Comparison " + pair.name, pair.comparison, palette);
  std::vector<std::string> names;
  names.reserve(pair.runs.size());
  for (const Verification& run : pair.runs) names.push_back(run.name);
  text += detailLine("runs", listOf(names));
  if (pair.speedup && pair.outcome.verdict != Verdict::recorded)
    text += detailLine("reported", "a speed-up of " + ratioText(*pair.speedup));
  if (pair.fastest) text += detailLine("reported", names[*pair.fastest] + " is the fastest");
  if (pair.measured) {
    const std::string interval = pair.interval ? fmt::format(" ({} to {})", ratioText(pair.interval->low),
                                                             ratioText(pair.interval->high))
                                               : "";
    text += detailLine(
        pair.fastest && !pair.speedup ? "lead" : "speed-up",
        fmt::format("{}{} in {} each, on {}", ratioText(*pair.measured), interval,
                    counted(pair.timesNs.size(), "round"), pair.device ? pair.device->name : "the CPU"));
  }
  for (const std::string& note : pair.notes) text += detailLine("note", note);
  return text + detailLine("files", pair.directory) + "\n";
}

std::string renderRecording(const Verifications& recording, const Palette& palette) {
  std::string text;
  for (const Verification& run : recording.runs) text += renderVerification(run, palette);
  for (const PairVerification& pair : recording.pairs) text += renderComparison(pair, palette);
  const std::optional<Audit>& audit = recording.runs.front().audit;
  return audit && audit->failed() ? text + palette.red("The audit failed, so nothing was written.") + "\n"
                                  : text;
}

std::string renderVerdictCounts(const Verifications& all, const Palette& palette) {
  if (all.runs.empty() && all.pairs.empty()) return "No run was selected.\n";
  std::vector<Verdict> runs;
  std::vector<Verdict> pairs;
  std::vector<std::string> sentences;
  size_t failedAudits = 0;
  for (const Verification& run : all.runs) {
    runs.push_back(run.outcome.verdict);
    failedAudits += run.audit && run.audit->failed() ? 1 : 0;
  }
  std::ranges::transform(all.pairs, std::back_inserter(pairs),
                         [](const PairVerification& pair) { return pair.outcome.verdict; });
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
    const GapSummary gaps = summarizeGaps(check.round);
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
