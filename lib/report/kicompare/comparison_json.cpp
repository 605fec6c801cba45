#include "document/json_writer.h"
#include "report/kicompare/comparison.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

/// Leaves the entry's object open.
JsonWriter& beginRanked(JsonWriter& out, const Ranked& ranked) {
  out.beginObject()
      .key("digest")
      .string(ranked.run->digest.text())
      .key("name")
      .string(ranked.run->name)
      .key("rank")
      .count(ranked.rank);
  return out.key("value")
      .number(ranked.value)
      .key("unit")
      .string(ranked.run->primary().value_or(Run::Primary{}).unit);
}

}  // namespace

std::string renderStandingsJson(const Standings& standings) {
  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().key("version").count(1).key("comparable").boolean(standings.comparable());
  standings.key ? out.key("comparisonKey").string(standings.key->text()) : out.key("comparisonKey").null();
  out.key("findings").beginArray();
  const auto addFinding = [&](const Rule& rule, std::string_view message) {
    out.beginObject().key("rule").string(rule.name).key("severity").string(nameOf(rule.severity));
    out.key("message").string(message).end();
  };
  for (const Obstacle& obstacle : standings.obstacles) addFinding(ruleFor(obstacle.kind), obstacle.message);
  if (!standings.unstatedHost.empty()) addFinding(kHostUnstated, standings.unstatedHost);
  out.end().key("ranking").beginArray();
  for (const Standing& standing : standings.ranking) {
    beginRanked(out, standing).key("interval");
    standing.low ? out.beginArray().number(standing.low).number(standing.high).end() : out.null();
    out.key("ratio").number(standing.ratio).key("ratioUncertainty").number(standing.ratioUncertainty);
    out.key("overlaps")
        .boolean(standing.overlaps)
        .key("withinRounding")
        .boolean(standing.withinRounding)
        .end();
  }
  return out.finish();
}

std::string renderCohortsJson(const std::vector<Cohort>& cohorts) {
  std::string lines;
  for (const Cohort& cohort : cohorts) {
    JsonWriter out;
    out.beginObject().key("comparisonKey").string(cohort.key.text()).key("ranking").beginArray();
    for (const Ranked& ranked : cohort.ranking) beginRanked(out, ranked).end();
    lines += out.finish();
  }
  return lines;
}

}  // namespace ki
