#include "analysis/unstated_cache.h"
#include "document/json_writer.h"
#include "report/kicompare/comparison.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

/// Leaves the entry's object open.
JsonWriter& beginRanked(JsonWriter& out, const Ranked& ranked) {
  const Run& run = *ranked.run;
  out.beginObject().field("digest", run.digest.text()).field("name", run.name);
  out.field("rank", ranked.rank).field("standing", nameOf(run.standing));
  if (run.isTimeOnly) out.key("timeOnly").boolean(true);
  return out.field("value", ranked.value).field("unit", run.primary().value_or(Run::Primary{}).unit);
}

}  // namespace

std::string renderPlacingsJson(const Placings& placings) {
  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().field("version", 1).key("comparable").boolean(placings.comparable());
  placings.key ? out.field("comparisonKey", placings.key->text()) : out.key("comparisonKey").null();
  out.beginArray("findings");
  const auto addFinding = [&](const Rule& rule, std::string_view message) {
    out.beginObject().field("rule", rule.name).field("severity", nameOf(rule.severity));
    out.field("message", message).end();
  };
  for (const Obstacle& obstacle : placings.obstacles) addFinding(ruleFor(obstacle.kind), obstacle.message);
  if (placings.unstatedHost) addFinding(kHostUnstated, *placings.unstatedHost);
  if (const auto message = describeUnstatedCache(placings.runs); message && placings.comparable())
    addFinding(kCacheUnstated, *message);
  out.end().beginArray("ranking");
  for (const Placing& placing : placings.ranking) {
    beginRanked(out, placing).key("interval");
    placing.low ? out.beginArray().number(placing.low).number(placing.high).end() : out.null();
    out.field("ratio", placing.ratio).field("ratioUncertainty", placing.ratioUncertainty);
    out.key("overlaps").boolean(placing.overlaps).key("withinRounding").boolean(placing.withinRounding).end();
  }
  return out.finish();
}

std::string renderCohortsJson(const std::vector<Cohort>& cohorts) {
  std::string lines;
  for (const Cohort& cohort : cohorts) {
    JsonWriter out;
    out.beginObject().field("comparisonKey", cohort.key.text()).beginArray("ranking");
    for (const Ranked& ranked : cohort.ranking) beginRanked(out, ranked).end();
    lines += out.finish();
  }
  return lines;
}

}  // namespace ki
