#include "document/json_writer.h"
#include "report/kilint/change.h"
#include "report/kilint/formats.h"

namespace ki {
namespace {

template <typename Located>
void writeLocation(JsonWriter& out, const Located& located) {
  out.field("path", located.path).field("line", located.position.line);
  out.field("column", located.position.column).field("pointer", located.place.pointer);
}

void writeFinding(JsonWriter& out, const Finding& finding) {
  out.beginObject().field("rule", finding.rule).field("severity", nameOf(finding.severity));
  writeLocation(out, finding);
  finding.subject ? out.field("subject", finding.subject->text()) : out.key("subject").null();
  finding.name.empty() ? out.key("name").null() : out.field("name", finding.name);
  out.field("message", finding.message).field("help", finding.help);
  if (finding.note) {
    writeLocation(out.beginObject("note"), *finding.note);
    out.field("message", finding.note->text).end();
  }
  out.end();
}

void writeUnchecked(JsonWriter& out, std::string_view key, const Unchecked& unchecked) {
  out.beginObject(key).field("runs", unchecked.runs).beginArray("reasons");
  for (const auto& [reason, runs] : unchecked.reasons)
    out.beginObject().field("reason", reason).field("runs", runs).end();
  out.end().end();
}

}  // namespace

std::string renderLintJson(const LintReport& report) {
  const Summary& summary = report.lint.summary;
  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().field("version", 1).beginArray("findings");
  for (const Finding& finding : report.lint.findings) writeFinding(out, finding);
  out.end().beginObject("summary");
  out.field("files", summary.files).field("skippedFiles", summary.skippedFiles);
  out.field("manifests", summary.manifests).field("runs", summary.runs);
  out.field("rejected", summary.rejected).field("skippedRows", summary.otherRows);
  out.field("errors", summary.errors).field("warnings", summary.warnings);
  out.field("baselined", summary.baselined).field("inherited", summary.inherited);
  if (summary.timeOnly > 0) out.field("timeOnly", summary.timeOnly);
  if (report.change != nullptr) writeChange(out, *report.change);
  out.beginObject("verified").field("digests", summary.verifiedDigests).field("keys", summary.verifiedKeys);
  out.field("intervals", summary.verifiedIntervals).end();
  out.beginObject("unchecked");
  writeUnchecked(out, "hardwareBound", summary.withoutBound);
  writeUnchecked(out, "outputs", summary.withoutOutputs);
  writeUnchecked(out, "interval", summary.withoutInterval);
  out.field("rawSamples", summary.unreadSamples).end();
  out.beginObject("rules");
  for (const auto& [rule, counts] : summary.rules) {
    out.beginObject(rule).field("checked", counts.checked).field("skipped", counts.skipped);
    out.field("findings", counts.findings).end();
  }
  return out.finish();
}

}  // namespace ki
