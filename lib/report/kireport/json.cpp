#include "document/json_writer.h"
#include "report/kireport/formats.h"
#include "report/kireport/run_outline.h"

namespace ki {
namespace {

void writeOrNull(JsonWriter& out, std::string_view key, std::string_view text) {
  text.empty() ? out.key(key).null() : out.key(key).string(text);
}

void writeDigests(JsonWriter& out, std::string_view key, const SurveyedRuns& runs) {
  out.key(key).beginArray();
  for (const SurveyedRun* one : runs) out.string(one->run->digest.text());
  out.end();
}

void writeDetails(JsonWriter& out, const SurveyReport& report, const SurveyedRun& one) {
  out.key("facts").beginArray();
  for (const Fact& fact : report.facts.factsOf(one)) {
    out.beginObject().key("topic").string(fact.topic).key("state").string(nameOf(fact.state));
    out.key("text").string(fact.sentence).end();
  }
  const Reruns& reruns = report.survey.lint().evidence.reruns;
  const std::vector<const SignedCopy*> counting = reruns.counting(one.run->digest);
  out.end().key("reruns").beginArray();
  for (const SignedCopy* copy : reruns.of(one.run->digest)) {
    const VerificationRecord& rerun = *copy->verification;
    out.beginObject()
        .key("digest")
        .string(rerun.digest.text())
        .key("observedAt")
        .string(rerun.observedAtText);
    out.key("verdict").string(rerun.verdict).key("measuredNs").number(rerun.measuredNs);
    writeOrNull(out, "signer", copy->signer == nullptr ? "" : copy->signer->principals);
    out.key("counts").boolean(std::ranges::count(counting, copy) > 0).end();
  }
  out.end().key("otherHardware").beginArray();
  for (const Ranked& other : report.elsewhere.of(*one.run)) {
    out.beginObject().key("name").string(other.run->name).key("gpu").string(gpuOf(*other.run));
    out.key("value").number(other.value).key("unit").string(other.run->primary()->unit).end();
  }
  writeOrNull(out.end(), "nextCommand", nextStepFor(report, *one.run).command);
}

void writeRun(JsonWriter& out, const SurveyReport& report, const SurveyedRun& one) {
  const AnyRun& run = *one.run;
  out.beginObject().key("digest").string(run.digest.text()).key("name").string(run.name);
  writeOrNull(out, "comparisonKey", run.key ? run.key->text() : "");
  out.key("rank").number(one.placing.rank == 0 ? Figure() : static_cast<double>(one.placing.rank));
  out.key("value").number(one.placing.run == nullptr ? Figure() : one.placing.value);
  writeOrNull(out, "unit", one.placing.unit);
  out.key("standing").string(nameOf(run.standing));
  if (run.isTimeOnly) out.key("timeOnly").boolean(true);
  writeOrNull(out, "verifiedAt", one.verifiedAt);
  out.key("findings").beginArray();
  for (const std::string_view rule : one.rules()) out.string(rule);
  writeOrNull(out.end(), "source", run.source);
  out.key("gpu").string(gpuOf(run));
  if (&one == report.single) writeDetails(out, report, one);
  out.end();
}

void writeTally(JsonWriter& out, const Tally& tally) {
  out.key("runs")
      .count(tally.runs)
      .key("withFindings")
      .count(tally.withFindings)
      .key("standings")
      .beginObject();
  for (const Standing standing : kStandings) {
    if (const size_t count = tally.standings.at(static_cast<size_t>(standing)); count > 0)
      out.key(nameOf(standing)).count(count);
  }
  out.end().key("evidence").beginObject();
  for (const Proof proof : kProofs) out.key(nameOf(proof)).count(tally.proofs.at(static_cast<size_t>(proof)));
  out.end();
}

void writeTallies(JsonWriter& out, std::string_view key, const std::vector<Tally>& tallies) {
  out.key(key).beginArray();
  for (const Tally& tally : tallies) {
    writeTally(out.beginObject().key("name").string(tally.label), tally);
    out.end();
  }
  out.end();
}

void writeCauses(JsonWriter& out, std::string_view key, const std::vector<RuleCauses>& groups) {
  out.key(key).beginArray();
  for (const RuleCauses& group : groups) {
    for (const Cause& cause : group.causes) {
      out.beginObject().key("rule").string(group.rule->name).key("severity").string(nameOf(group.severity));
      out.key("message").string(cause.first().message).key("findings").count(cause.findings.size());
      writeDigests(out, "runs", cause.runs);
      out.end();
    }
  }
  out.end();
}

void writeSince(JsonWriter& out, const Since& since) {
  writeDigests(out, "removed", since.removed);
  writeDigests(out, "withdrawn", since.withdrawn);
  writeCauses(out, "lostCauses", groupByCause(since.lost, {}));
  out.key("firstPlaces").beginArray();
  for (const auto& [before, after] : since.takeovers) {
    out.beginObject().key("comparisonKey").string(after->key.text());
    out.key("before").string(before->ranking.front().run->digest.text());
    out.key("after").string(after->ranking.front().run->digest.text()).end();
  }
  out.end();
}

}  // namespace

std::string renderReportJson(const SurveyReport& report) {
  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().key("version").count(1).key("runs").beginArray();
  Tally all;
  for (const SurveyedRun* one : report.runs) {
    writeRun(out, report, *one);
    all.add(*one);
  }
  writeCauses(out.end(), "causes", report.causes);
  if (report.since) writeSince(out, *report.since);
  writeTally(out.key("summary").beginObject(), all);
  writeTallies(out, "bySource", tallyBy(report.runs, originOf));
  writeTallies(out, "byGpu", tallyBy(report.runs, gpuOf));
  return out.finish();
}

}  // namespace ki
