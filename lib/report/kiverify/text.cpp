#include "report/kiverify/text.h"

#include <fmt/format.h>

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

std::string explanation(const Outcome& outcome) {
  std::string text = fmt::format("  {}\n", printable(outcome.message));
  for (std::string_view log = outcome.log; !log.empty();)
    text += fmt::format("  | {}\n", printable(takeLine(log)));
  return text;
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
  if (!one.rounds.empty() && one.rounds.front().graphs) {
    code += fmt::format("; graphs compiled: {}", grouped(*one.rounds.front().graphs));
  }
  return detailLine("code", code) +
         detailLine("round", timing.describe() +
                                 (timing.profile.name.empty() ? "" : ", as on " + timing.profile.name)) +
         detailLine("here", one.rounds.empty() ? "" : describeEnvironment(one.rounds.front())) +
         detailLine("precision", one.rounds.empty() ? "" : describePrecision(one.rounds.front())) +
         detailLine("drift", driftText(one));
}

}  // namespace

std::string renderVerification(const Verification& verification, const Palette& palette) {
  std::string text = fmt::format("{}: {}{}\n{}", verdictLabel(verification.outcome, palette),
                                 palette.bold(printable(verification.name)),
                                 verification.run ? fmt::format(" ({})", verification.run->brief()) : "",
                                 explanation(verification.outcome));
  if (verification.job &&
      (verification.outcome.verdict != Verdict::refused || !verification.rounds.empty())) {
    const std::string torch =
        verification.recordedTorch.empty() ? "" : " with torch " + verification.recordedTorch;
    if (verification.reportedNs) text += detailLine("reported", formatTime(*verification.reportedNs) + torch);
    text += detailLine("measured", measuredText(verification)) + methodLines(verification);
    for (const std::string& note : verification.notes) text += detailLine("note", note);
  }
  return text + detailLine("files", verification.directory) + "\n";
}

std::string renderVerdictCounts(const std::vector<Verification>& verifications, const Palette& palette) {
  std::vector<std::string> counts;
  for (const Verdict verdict : kVerdicts) {
    const size_t count = countOf(verifications, verdict);
    if (count == 0) continue;
    counts.push_back(paintVerdict(verdict, fmt::format("{} {}", grouped(count), nameOf(verdict)), palette));
  }
  if (counts.empty()) return "No run was selected.\n";
  const bool planned = countOf(verifications, Verdict::ready) > 0;
  return fmt::format("{}.{}\n", fmt::join(counts, ", "),
                     planned ? " No code was run; --rerun measures." : "");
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
