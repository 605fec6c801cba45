#include "report/kilint/change.h"

#include <fmt/ranges.h>

#include <span>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "report/kilint/review.h"

namespace ki {
namespace {

constexpr size_t kShownNewRuns = 50;

constexpr size_t kShownOfReview = 20;
constexpr size_t kTerminalColumns = 120;

/// Printable text of at most `width` cells. Its middle gives way, as names often differ at their ends.
std::string fitted(std::string_view text, size_t width) {
  std::string shown = printable(text);
  if (displayWidth(shown) <= width) return shown;
  std::string_view rest = shown;
  const auto taken = [&] { return std::string_view(shown).substr(0, shown.size() - rest.size()); };
  while (displayWidth(taken()) + 2 <= width / 2) takeCodePoint(rest);
  const std::string start = std::string(taken()) + "…";
  for (size_t excess = displayWidth(start) + displayWidth(rest); excess > width;) {
    const std::string_view before = rest;
    takeCodePoint(rest);
    excess -= displayWidth(before.substr(0, before.size() - rest.size()));
  }
  return start + std::string(rest);
}

const TableRow& figureHeadings() {
  static const TableRow kHeadings = {"run", "value", "rank", "speed-up", "of limit", "evidence"};
  return kHeadings;
}

TableRow figuresOf(const NewRun& added) {
  const bool ranked = added.placing.rank > 0;
  std::vector<std::string_view> proofs(added.proofs.size());
  std::ranges::transform(added.proofs, proofs.begin(), [](Proof proof) { return nameOf(proof); });
  const double percent = 100 * *added.shareOfLimit;
  return {std::string(added.run->name.view()),
          ranked ? formatValue(added.placing) : "-",
          ranked ? fmt::format("{} of {}", added.placing.rank, added.cohortSize) : "-",
          added.speedup ? formatFactor(*added.speedup) : "-",
          !added.shareOfLimit ? "-"
          : percent > 9999    ? ">9999%"
          : percent < 1       ? "<1%"
                              : fmt::format("{:.0f}%", percent),
          proofs.empty() ? "none" : fmt::format("{}", fmt::join(proofs, " "))};
}

/// A new run's findings, and whom it displaces or why it has no rank.
std::vector<std::string> remarksOn(const NewRun& added) {
  std::vector<std::string> remarks;
  if (!added.rules.empty()) remarks.push_back(fmt::format("has {}", fmt::join(added.rules, ", ")));
  if (added.excusedByName) {
    remarks.push_back(fmt::format("would be {} too fast for its GPU but for its operation's name",
                                  formatFactor(*added.excusedByName)));
  }
  if (added.placing.rank > 0 && added.run->standing != Standing::unverified)
    remarks.push_back(fmt::format("is {}", describeStanding(*added.run)));
  if (const auto eligible = eligibility(*added.run); added.placing.rank == 0)
    remarks.push_back(eligible ? "is in no cohort" : eligible.error());
  std::vector<std::string> beaten;
  for (const Ranked& old : added.displaced) beaten.emplace_back(old.run->name.view());
  if (!beaten.empty()) {
    remarks.push_back(fmt::format("displaces {} ({}, was rank {})",
                                  listOfFirst(beaten, added.displacedCount, "and", 3),
                                  formatValue(added.displaced[0]), added.displaced[0].rank));
  }
  return remarks;
}

std::string renderNewRuns(std::span<const NewRun> runs) {
  std::vector<TableRow> rows = {figureHeadings()};
  for (const NewRun& added : runs) rows.push_back(figuresOf(added));
  constexpr size_t kWidestValue = 20;
  for (TableRow& row : rows) {
    row[1] = fitted(row[1], kWidestValue);
    row[3] = fitted(row[3], kWidestValue);
  }
  size_t room = kTerminalColumns - 2;
  for (size_t column = 1; column < rows.front().size(); ++column) {
    size_t widest = 0;
    for (const TableRow& row : rows) widest = std::max(widest, displayWidth(row[column]));
    room -= widest + 2;
  }
  for (size_t index = 0; index < rows.size(); ++index) {
    const bool marked = index > 0 && (!runs[index - 1].rules.empty() || runs[index - 1].excusedByName);
    rows[index][0] = (marked ? "! " : "  ") + fitted(rows[index][0], room);
  }
  const std::string table = renderTable(rows, "lrrrrl");
  std::string_view lines = table;
  std::string out = std::string(takeLine(lines)) + "\n";
  for (const NewRun& added : runs) {
    out.append(takeLine(lines)).append("\n");
    const std::string remarks = fmt::format("{}", fmt::join(remarksOn(added), "; "));
    if (!remarks.empty()) out += fmt::format("      {}\n", fitted(remarks, kTerminalColumns - 6));
  }
  return out;
}

std::string foldNote(size_t total, size_t shown) {
  return total <= shown ? "" : fmt::format("… and {} more. Pass --show-all to see them.\n", total - shown);
}

std::string renderHiddenFiles(const std::vector<std::string>& files, size_t shown) {
  if (files.empty()) return "";
  std::string out = fmt::format("{} under \"records\" that \"exclude\" hides from the check:\n",
                                counted(files.size(), "new file"));
  for (const std::string& file : std::span(files).first(std::min(shown, files.size())))
    out += fmt::format("  {}\n", printable(file));
  return out + foldNote(files.size(), shown);
}

void writePlacing(JsonWriter& out, const AnyRun& run, const Ranked& placing) {
  out.field("digest", run.digest.text()).field("name", run.name);
  out.field("standing", nameOf(run.standing));
  if (placing.rank == 0) {
    out.key("rank").null().key("value").null().key("unit").null();
    return;
  }
  out.field("rank", placing.rank).field("value", placing.value);
  out.field("unit", placing.run->primary()->unit);
}

}  // namespace

std::string changeHeading(const Change& change) {
  return fmt::format("{} since {:.12}",
                     change.newRuns.empty() ? "No new runs" : counted(change.newRuns.size(), "new run"),
                     change.baseCommit);
}

std::vector<TableRow> newRunRows(const Change& change) {
  std::vector<TableRow> rows = {figureHeadings()};
  rows.front().insert(rows.front().end(), {"digest", "remarks"});
  for (const NewRun& added : change.newRuns) {
    TableRow& row = rows.emplace_back(figuresOf(added));
    row.insert(row.end(), {added.run->digest.brief(), fmt::format("{}", fmt::join(remarksOn(added), "; "))});
  }
  return rows;
}

std::string renderChange(const Change& change, bool showAll) {
  const size_t shown = showAll ? SIZE_MAX : kShownNewRuns;
  const std::string rest = renderReview(change.review, showAll ? SIZE_MAX : kShownOfReview) +
                           renderHiddenFiles(change.hiddenFiles, shown);
  const size_t total = change.newRuns.size();
  if (total == 0) return changeHeading(change) + ".\n" + rest;
  return fmt::format("{}{}:\n{}{}\n{}", changeHeading(change), total > 1 ? ", most suspect first" : "",
                     renderNewRuns(std::span(change.newRuns).first(std::min(shown, total))),
                     foldNote(total, shown), rest);
}

void writeChange(JsonWriter& out, const Change& change) {
  out.field("base", change.baseCommit).beginArray("newRuns");
  for (const NewRun& added : change.newRuns) {
    writePlacing(out.beginObject(), *added.run, added.placing);
    out.field("path", added.path).key("comparisonKey");
    added.run->key ? out.string(added.run->key->text()) : out.null();
    out.field("cohortSize", added.cohortSize).field("displacedCount", added.displacedCount);
    out.field("speedup", added.speedup).field("shareOfLimit", added.shareOfLimit);
    out.optional("excusedByName", added.excusedByName).beginArray("evidence");
    for (const Proof proof : added.proofs) out.string(nameOf(proof));
    out.end().beginArray("displaces");
    for (const Ranked& old : added.displaced) {
      writePlacing(out.beginObject(), *old.run, old);
      out.end();
    }
    out.end().end();
  }
  out.end().beginArray("excludedFiles");
  for (const std::string& file : change.hiddenFiles) out.string(file);
  writeReview(out.end(), change.review);
}

}  // namespace ki
