#include "report/kilint/change.h"

#include "base/wording.h"

namespace ki {
namespace {

constexpr size_t kShownNewRuns = 50;

TableRow newRunRow(const NewRun& added) {
  const std::string name(added.run->name.view());
  const std::string cohort = added.run->key ? added.run->key->brief() : "-";
  if (added.standing.rank == 0)
    return {name,
            added.run->digest.brief(),
            "-",
            cohort,
            "none: it " + (added.unranked.empty() ? "is in no cohort" : added.unranked),
            "-"};
  std::vector<std::string> beaten;
  for (const Ranked& old : added.displaced) beaten.emplace_back(old.run->name.view());
  return {name,
          added.run->digest.brief(),
          formatValue(added.standing),
          cohort,
          fmt::format("{} of {}", added.standing.rank, added.cohortSize),
          beaten.empty()
              ? "-"
              : fmt::format("{} ({}, was rank {})", listOfFirst(beaten, added.displacedCount, "and", 3),
                            formatValue(added.displaced[0]), added.displaced[0].rank)};
}

void writeStanding(JsonWriter& out, const AnyRun& run, const Ranked& standing) {
  out.key("digest").string(run.digest.text()).key("name").string(run.name);
  if (standing.rank == 0) {
    out.key("rank").null().key("value").null().key("unit").null();
    return;
  }
  out.key("rank").count(standing.rank).key("value").number(standing.value);
  out.key("unit").string(standing.run->primary()->unit);
}

}  // namespace

std::string changeHeading(const Change& change) {
  return fmt::format("{} since {:.12}",
                     change.newRuns.empty() ? "No new runs" : counted(change.newRuns.size(), "new run"),
                     change.baseCommit);
}

std::vector<TableRow> newRunRows(const Change& change) {
  std::vector<TableRow> rows = {{"run", "digest", "value", "cohort", "rank", "displaces"}};
  for (const NewRun& added : change.newRuns) rows.push_back(newRunRow(added));
  return rows;
}

std::string renderChange(const Change& change, bool showAll) {
  if (change.newRuns.empty()) return changeHeading(change) + ".\n";
  std::vector<TableRow> rows = newRunRows(change);
  const size_t folded = showAll ? 0 : change.newRuns.size() - std::min(change.newRuns.size(), kShownNewRuns);
  rows.resize(rows.size() - folded);
  return fmt::format("{}:\n{}{}\n", changeHeading(change), renderTable(rows, "llrlll"),
                     folded == 0 ? "" : fmt::format("… and {} more. Pass --show-all to see them.\n", folded));
}

void writeChange(JsonWriter& out, const Change& change) {
  out.key("base").string(change.baseCommit).key("newRuns").beginArray();
  for (const NewRun& added : change.newRuns) {
    writeStanding(out.beginObject(), *added.run, added.standing);
    out.key("path").string(added.path).key("comparisonKey");
    added.run->key ? out.string(added.run->key->text()) : out.null();
    out.key("cohortSize").count(added.cohortSize).key("displacedCount").count(added.displacedCount);
    out.key("displaces").beginArray();
    for (const Ranked& old : added.displaced) {
      writeStanding(out.beginObject(), *old.run, old);
      out.end();
    }
    out.end().end();
  }
  out.end();
}

}  // namespace ki
