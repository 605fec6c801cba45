#include "report/common/text.h"

#include <fmt/ranges.h>

#include <map>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "report/common/table.h"

namespace ki {
namespace {

constexpr size_t kShownPerRule = 10;

std::string whereIs(const std::string& path, const Position& position) {
  return fmt::format("{}:{}:{}", printable(path), position.line, position.column);
}

std::string sourceText(std::string_view text) {
  return printable(replaceAll(text, "\t", "    "));
}

std::string renderFinding(const Finding& finding, const Palette& palette) {
  const auto tint = [&](std::string_view text) {
    return finding.severity == Severity::error ? palette.red(text) : palette.yellow(text);
  };
  const Position& at = finding.position;
  std::string out = fmt::format("{}: {}: {}\n", palette.bold(whereIs(finding.path, at)),
                                tint(fmt::format("{}[{}]", nameOf(finding.severity), finding.rule)),
                                printable(finding.statement()));
  const std::string number = fmt::format("{:>4}", at.line);
  const std::string margin(number.size(), ' ');
  if (!at.before.empty() || !at.marked.empty()) {
    const size_t indent = displayWidth(sourceText(at.before));
    out += fmt::format("{} {}\n", palette.blue(number + " |"), sourceText(at.before + at.marked + at.after));
    out += fmt::format("{} {}{}\n", palette.blue(margin + " |"), std::string(indent, ' '),
                       tint(std::string(std::max<size_t>(1, displayWidth(sourceText(at.marked))), '^')));
  }
  if (const auto& note = finding.note) {
    out += fmt::format("{} {}: {}\n", palette.blue(margin + " = note:"), whereIs(note->path, note->position),
                       printable(note->text));
  }
  if (!finding.help.empty())
    out += fmt::format("{} {}\n", palette.blue(margin + " = help:"), printable(finding.help));
  return out.append("\n");
}

std::string share(size_t part, size_t whole, std::string_view noun) {
  return part == whole ? counted(whole, noun) : fmt::format("{} of {}", grouped(part), counted(whole, noun));
}

std::string describeUnchecked(std::string_view check, const Unchecked& unchecked) {
  if (unchecked.runs == 0) return "";
  std::vector<std::string> reasons;
  for (const auto& [reason, runs] : unchecked.reasons) {
    reasons.push_back(runs == unchecked.runs ? std::string(reason)
                                             : fmt::format("{} ({})", reason, grouped(runs)));
  }
  return fmt::format("{} had no {}: {}.\n", counted(unchecked.runs, "run"), check, fmt::join(reasons, "; "));
}

}  // namespace

std::string renderFindings(const std::vector<Finding>& findings, const Palette& palette, bool showAll) {
  std::map<std::string_view, size_t> totals;
  for (const Finding& finding : findings) ++totals[finding.rule];
  const auto folds = [&](std::string_view rule) { return !showAll && totals[rule] > 2 * kShownPerRule; };

  std::string out;
  std::map<std::string_view, size_t> seen;
  for (const Finding& finding : findings) {
    if (++seen[finding.rule] <= kShownPerRule || !folds(finding.rule)) out += renderFinding(finding, palette);
  }
  const size_t unfolded = out.size();
  for (const auto& [rule, total] : totals) {
    if (folds(rule))
      out += fmt::format("… and {} more of {}\n", grouped(total - kShownPerRule), palette.bold(rule));
  }
  return out.append(out.size() > unfolded ? "Pass --show-all to see them.\n\n" : "");
}

std::string describeStandings(std::span<const size_t, kStandings.size()> counts, size_t timeOnly) {
  std::vector<std::string> parts;
  for (const Standing standing : kStandings) {
    if (const size_t count = counts[static_cast<size_t>(standing)]; count > 0)
      parts.push_back(fmt::format("{} {}", grouped(count), nameOf(standing)));
  }
  return listOf(parts) +
         (timeOnly == 0 ? "" : "; only the time was confirmed for " + counted(timeOnly, "run"));
}

std::string renderSummary(const Summary& summary, const Palette& palette) {
  std::string out =
      fmt::format("Checked {} in {}", counted(summary.manifests, "manifest"), counted(summary.files, "file"));
  std::vector<std::string> skipped;
  if (summary.skippedFiles > 0) skipped.push_back(counted(summary.skippedFiles, "other file"));
  if (summary.otherRows > 0)
    skipped.push_back(counted(summary.otherRows, "export row") + " with no manifest");
  out += skipped.empty() ? ".\n" : fmt::format("; skipped {}.\n", listOf(skipped));
  if (summary.rejected > 0) {
    out += fmt::format("{} could not be read or broke the schema, and got no other check.\n",
                       counted(summary.rejected, "manifest or document", "manifests or documents"));
  }
  if (summary.runs > 0) {
    out += fmt::format("{}: {} of {}, {} and {} verified.\n", counted(summary.runs, "run"),
                       grouped(summary.verifiedDigests), counted(summary.digests, "digest"),
                       share(summary.verifiedKeys, summary.runs, "key"),
                       share(summary.verifiedIntervals, summary.intervals, "interval"));
  }
  out += describeUnchecked("hardware bound", summary.withoutBound) +
         describeUnchecked("output check", summary.withoutOutputs) +
         describeUnchecked("interval check", summary.withoutInterval);
  if (summary.unreadSamples > 0) {
    out += fmt::format(
        "Skipped the raw samples of {}: only a JSON array of nanoseconds beside the record is read.\n",
        counted(summary.unreadSamples, "run"));
  }
  if (summary.matchingSource) {
    out += fmt::format("{} of {} rebuilt from the source, and the same.\n", grouped(*summary.matchingSource),
                       counted(summary.runs, "run"));
  }
  if (summary.standings[0] < summary.runs)
    out += fmt::format("Reruns: {}.\n", describeStandings(summary.standings, summary.timeOnly));
  if (summary.baselined > 0)
    out += fmt::format("The baseline hid {}.\n", counted(summary.baselined, "finding"));
  if (summary.inherited > 0)
    out += fmt::format("Left out {} that the base has too.\n", counted(summary.inherited, "finding"));
  if (summary.errors + summary.warnings == 0) {
    const bool someKnown = summary.baselined + summary.inherited > 0;
    return out.append(palette.green(someKnown ? "No new findings." : "No findings.")).append("\n");
  }
  const std::string found =
      fmt::format("Found {} and {}.", counted(summary.errors, "error"), counted(summary.warnings, "warning"));
  return out.append(summary.errors > 0 ? palette.red(found) : palette.yellow(found)).append("\n");
}

std::string renderStatistics(const Summary& summary) {
  std::vector<TableRow> rows = {{"rule", "checked", "skipped", "findings"}};
  for (const auto& [rule, counts] : summary.rules) {
    rows.push_back(
        {std::string(rule), grouped(counts.checked), grouped(counts.skipped), grouped(counts.findings)});
  }
  return renderTable(rows, "lrrr").append("\n");
}

}  // namespace ki
