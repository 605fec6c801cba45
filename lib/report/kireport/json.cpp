#include "document/json_writer.h"
#include "report/kireport/formats.h"
#include "report/kireport/run_outline.h"

namespace ki {
namespace {

void writeOrNull(JsonWriter& out, std::string_view key, std::string_view text) {
  text.empty() ? out.key(key).null() : out.field(key, text);
}

void writeDigests(JsonWriter& out, std::string_view key, const SurveyedRuns& runs) {
  out.beginArray(key);
  for (const SurveyedRun* one : runs) out.string(one->run->digest.text());
  out.end();
}

void writeDetails(JsonWriter& out, const SurveyReport& report, const SurveyedRun& one) {
  out.beginArray("facts");
  for (const Fact& fact : report.facts.factsOf(one)) {
    out.beginObject().field("topic", fact.topic).field("state", nameOf(fact.state));
    out.field("text", fact.sentence).end();
  }
  const Reruns& reruns = report.survey.lint().evidence.reruns;
  const std::vector<const SignedCopy*> counting = reruns.counting(one.run->digest);
  out.end().beginArray("reruns");
  for (const SignedCopy* copy : reruns.of(one.run->digest)) {
    const VerificationRecord& rerun = *copy->verification;
    out.beginObject().field("digest", rerun.digest.text()).field("observedAt", rerun.observedAtText);
    out.field("verdict", rerun.verdict).field("measuredNs", rerun.measuredNs);
    writeOrNull(out, "signer", copy->signer == nullptr ? "" : copy->signer->principals);
    out.key("counts").boolean(std::ranges::count(counting, copy) > 0).end();
  }
  out.end().beginArray("otherHardware");
  for (const Ranked& other : report.elsewhere.of(*one.run)) {
    out.beginObject().field("name", other.run->name).field("gpu", gpuOf(*other.run));
    out.field("value", other.value).field("unit", other.run->primary()->unit).end();
  }
  writeOrNull(out.end(), "nextCommand", nextStepFor(report, *one.run).command);
}

void writeRun(JsonWriter& out, const SurveyReport& report, const SurveyedRun& one) {
  const AnyRun& run = *one.run;
  out.beginObject().field("digest", run.digest.text()).field("name", run.name);
  writeOrNull(out, "comparisonKey", run.key ? run.key->text() : "");
  out.field("rank", one.placing.rank == 0 ? Figure() : static_cast<double>(one.placing.rank));
  out.field("value", one.placing.run == nullptr ? Figure() : one.placing.value);
  writeOrNull(out, "unit", one.placing.unit);
  out.field("standing", nameOf(run.standing));
  if (run.isTimeOnly) out.key("timeOnly").boolean(true);
  if (run.withdrawn != nullptr) out.field("withdrawn", run.withdrawn);
  writeOrNull(out, "verifiedAt", one.verifiedAt);
  out.beginArray("findings");
  for (const std::string_view rule : one.rules()) out.string(rule);
  writeOrNull(out.end(), "source", run.source);
  out.field("gpu", gpuOf(run));
  if (&one == report.single) writeDetails(out, report, one);
  out.end();
}

void writeTally(JsonWriter& out, const Tally& tally) {
  out.field("runs", tally.runs).field("withFindings", tally.withFindings).beginObject("standings");
  for (const Standing standing : kStandings) {
    if (const size_t count = tally.standings.at(static_cast<size_t>(standing)); count > 0)
      out.field(nameOf(standing), count);
  }
  out.end().beginObject("evidence");
  for (const Proof proof : kProofs) out.field(nameOf(proof), tally.proofs.at(static_cast<size_t>(proof)));
  out.end();
}

void writeTallies(JsonWriter& out, std::string_view key, const std::vector<Tally>& tallies) {
  out.beginArray(key);
  for (const Tally& tally : tallies) {
    writeTally(out.beginObject().field("name", tally.label), tally);
    out.end();
  }
  out.end();
}

void writeCauses(JsonWriter& out, std::string_view key, const std::vector<RuleCauses>& groups) {
  out.beginArray(key);
  for (const RuleCauses& group : groups) {
    for (const Cause& cause : group.causes) {
      out.beginObject().field("rule", group.rule->name).field("severity", nameOf(group.severity));
      out.field("message", cause.first().message).field("findings", cause.findings.size());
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
  out.beginArray("firstPlaces");
  for (const auto& [before, after] : since.takeovers) {
    out.beginObject().field("comparisonKey", after->key.text());
    out.field("before", before->ranking.front().run->digest.text());
    out.field("after", after->ranking.front().run->digest.text()).end();
  }
  out.end();
}

}  // namespace

std::string renderReportJson(const SurveyReport& report) {
  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().field("version", 1).beginArray("runs");
  Tally all;
  for (const SurveyedRun* one : report.runs) {
    writeRun(out, report, *one);
    all.add(*one);
  }
  writeCauses(out.end(), "causes", report.causes);
  if (report.since) writeSince(out, *report.since);
  writeTally(out.beginObject("summary"), all);
  writeTallies(out, "bySource", tallyBy(report.runs, originOf));
  writeTallies(out, "byGpu", tallyBy(report.runs, gpuOf));
  return out.finish();
}

}  // namespace ki
