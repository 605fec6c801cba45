#include "document/json_writer.h"
#include "report/kicompare/comparison.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

/// Leaves the entry's object open.
JsonWriter& beginRanked(JsonWriter& out, const Ranked& ranked) {
  const Run& run = *ranked.run;
  out.beginObject().key("digest").string(run.digest.text()).key("name").string(run.name);
  out.key("rank").count(ranked.rank).key("standing").string(nameOf(run.standing));
  if (run.isTimeOnly) out.key("timeOnly").boolean(true);
  return out.key("value")
      .number(ranked.value)
      .key("unit")
      .string(run.primary().value_or(Run::Primary{}).unit);
}

}  // namespace

std::string renderPlacingsJson(const Placings& placings) {
  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().key("version").count(1).key("comparable").boolean(placings.comparable());
  placings.key ? out.key("comparisonKey").string(placings.key->text()) : out.key("comparisonKey").null();
  out.key("findings").beginArray();
  const auto addFinding = [&](const Rule& rule, std::string_view message) {
    out.beginObject().key("rule").string(rule.name).key("severity").string(nameOf(rule.severity));
    out.key("message").string(message).end();
  };
  for (const Obstacle& obstacle : placings.obstacles) addFinding(ruleFor(obstacle.kind), obstacle.message);
  if (!placings.unstatedHost.empty()) addFinding(kHostUnstated, placings.unstatedHost);
  out.end().key("ranking").beginArray();
  for (const Placing& placing : placings.ranking) {
    beginRanked(out, placing).key("interval");
    placing.low ? out.beginArray().number(placing.low).number(placing.high).end() : out.null();
    out.key("ratio").number(placing.ratio).key("ratioUncertainty").number(placing.ratioUncertainty);
    out.key("overlaps").boolean(placing.overlaps).key("withinRounding").boolean(placing.withinRounding).end();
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
