#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/version.h"
#include "base/wording.h"
#include "document/json_writer.h"
#include "report/kilint/ci_findings.h"
#include "report/kilint/formats.h"
#include "report/kilint/review.h"
#include "rules/registry.h"

namespace ki {
namespace {

constexpr std::string_view kSarifSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
constexpr size_t kLongestDescription = 1024;

std::string uriOf(std::string_view path) {
  std::string uri;
  for (const char c : path) {
    const bool plain = isDigit(c) || isLower(c) || isUpper(c) || contains("-._~/", std::string_view(&c, 1));
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

/// In a message, single braces make a placeholder, and "[text](target)" a link.
std::string inertMessage(std::string_view text) {
  return replaceAll(replaceAll(replaceAll(text, "{", "{{"), "}", "}}"), "](", "] (");
}

void writeSarifText(JsonWriter& out, std::string_view key, std::string_view text) {
  out.beginObject(key).field("text", text).end();
}

void writeSarifRule(JsonWriter& out, const Rule& rule) {
  const std::string why = rule.explanation();
  const bool fits = utf16Length(why) <= kLongestDescription;
  out.beginObject().field("id", rule.name);
  writeSarifText(out, "shortDescription", rule.summary);
  writeSarifText(out, "fullDescription",
                 fits ? why : why.substr(0, why.rfind(". ", kLongestDescription - 1) + 1));
  writeSarifText(out, "help", fmt::format("{}\n\nExample: {}", why, rule.example));
  out.beginObject("defaultConfiguration").field("level", nameOf(rule.severity)).end().end();
}

template <typename Located>
void writePhysicalLocation(JsonWriter& out, const Located& located) {
  const Position& at = located.position;
  out.beginObject("physicalLocation").beginObject("artifactLocation");
  out.field("uri", uriOf(located.path)).end();
  out.beginObject("region").field("startLine", at.line).field("startColumn", at.column);
  out.field("endLine", at.line).field("endColumn", std::max(at.column, at.endColumn)).end().end();
}

void writeSarifResult(JsonWriter& out, const Finding& finding) {
  const auto& rules = allRules();
  out.beginObject().field("ruleId", finding.rule);
  out.field("ruleIndex", std::find(rules.begin(), rules.end(), findRule(finding.rule)) - rules.begin());
  out.field("level", nameOf(finding.severity));
  writeSarifText(out, "message", inertMessage(findingBody(finding)));
  writePhysicalLocation(out.beginArray("locations").beginObject(), finding);
  out.end().end();
  if (finding.note) {
    writePhysicalLocation(out.beginArray("relatedLocations").beginObject(), *finding.note);
    writeSarifText(out, "message", inertMessage(printable(finding.note->text)));
    out.end().end();
  }
  if (finding.subject) {
    out.beginObject("partialFingerprints").field("subject/v1", finding.subject->text()).end();
  }
  out.end();
}

/// The review of a change has no place in a file, so it is given as notes on the invocation.
void writeSarifNotifications(JsonWriter& out, const Change* change, size_t leftOut) {
  const std::vector<ReviewSection> sections =
      change == nullptr ? std::vector<ReviewSection>() : sectionsOf(change->review);
  if (leftOut == 0 && sections.empty()) return;
  out.beginArray("toolExecutionNotifications");
  const auto notify = [&](std::string_view level, const std::string& text) {
    writeSarifText(out.beginObject().field("level", level), "message", inertMessage(printable(text)));
    out.end();
  };
  if (leftOut > 0) {
    notify("warning",
           fmt::format("This log leaves out {}; --format json has them all.", counted(leftOut, "finding")));
  }
  for (const auto& [heading, lines] : sections) {
    for (const std::string& line : lines) notify("note", fmt::format("{}: {}", heading, line));
  }
  out.end();
}

}  // namespace

std::string renderSarif(const LintReport& report) {
  const std::vector<Finding>& findings = report.lint.findings;
  std::vector<const Finding*> shown = errorsFirst(findings);
  shown.resize(std::min(shown.size(), kMostSarifResults));

  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().field("$schema", kSarifSchema).field("version", "2.1.0");
  out.beginArray("runs").beginObject().beginObject("tool").beginObject("driver");
  out.field("name", "kilint").field("semanticVersion", version()).beginArray("rules");
  for (const Rule* rule : allRules()) writeSarifRule(out, *rule);
  out.end().end().end().field("columnKind", "unicodeCodePoints");
  out.beginArray("invocations").beginObject().key("executionSuccessful").boolean(true);
  writeSarifNotifications(out, report.change, findings.size() - shown.size());
  out.end().end().beginArray("results");
  for (const Finding* finding : shown) writeSarifResult(out, *finding);
  return out.finish();
}

}  // namespace ki
