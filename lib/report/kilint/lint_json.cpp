#include "document/json_writer.h"
#include "report/kilint/change.h"
#include "report/kilint/formats.h"

namespace ki {
namespace {

template <typename Located>
void writeLocation(JsonWriter& out, const Located& located) {
  out.key("path")
      .string(located.path)
      .key("line")
      .count(located.position.line)
      .key("column")
      .count(located.position.column);
  out.key("pointer").string(located.place.pointer);
}

void writeFinding(JsonWriter& out, const Finding& finding) {
  out.beginObject().key("rule").string(finding.rule).key("severity").string(nameOf(finding.severity));
  writeLocation(out, finding);
  finding.subject ? out.key("subject").string(finding.subject->text()) : out.key("subject").null();
  finding.name.empty() ? out.key("name").null() : out.key("name").string(finding.name);
  out.key("message").string(finding.message).key("help").string(finding.help);
  if (finding.note) {
    writeLocation(out.key("note").beginObject(), *finding.note);
    out.key("message").string(finding.note->text).end();
  }
  out.end();
}

void writeUnchecked(JsonWriter& out, std::string_view key, const Unchecked& unchecked) {
  out.key(key).beginObject().key("runs").count(unchecked.runs).key("reasons").beginArray();
  for (const auto& [reason, runs] : unchecked.reasons)
    out.beginObject().key("reason").string(reason).key("runs").count(runs).end();
  out.end().end();
}

}  // namespace

std::string renderLintJson(const LintReport& report) {
  const Summary& summary = report.lint.summary;
  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().key("version").count(1).key("findings").beginArray();
  for (const Finding& finding : report.lint.findings) writeFinding(out, finding);
  out.end().key("summary").beginObject();
  out.key("files").count(summary.files).key("skippedFiles").count(summary.skippedFiles);
  out.key("manifests").count(summary.manifests).key("runs").count(summary.runs);
  out.key("rejected").count(summary.rejected).key("skippedRows").count(summary.otherRows);
  out.key("errors").count(summary.errors).key("warnings").count(summary.warnings);
  out.key("baselined").count(summary.baselined).key("inherited").count(summary.inherited);
  if (summary.timeOnly > 0) out.key("timeOnly").count(summary.timeOnly);
  if (report.change != nullptr) writeChange(out, *report.change);
  out.key("verified")
      .beginObject()
      .key("digests")
      .count(summary.verifiedDigests)
      .key("keys")
      .count(summary.verifiedKeys);
  out.key("intervals").count(summary.verifiedIntervals).end();
  out.key("unchecked").beginObject();
  writeUnchecked(out, "hardwareBound", summary.withoutBound);
  writeUnchecked(out, "outputs", summary.withoutOutputs);
  writeUnchecked(out, "interval", summary.withoutInterval);
  out.key("rawSamples").count(summary.unreadSamples).end();
  out.key("rules").beginObject();
  for (const auto& [rule, counts] : summary.rules) {
    out.key(rule)
        .beginObject()
        .key("checked")
        .count(counts.checked)
        .key("skipped")
        .count(counts.skipped)
        .key("findings")
        .count(counts.findings)
        .end();
  }
  return out.finish();
}

}  // namespace ki
