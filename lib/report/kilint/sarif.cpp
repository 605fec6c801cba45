#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/version.h"
#include "base/wording.h"
#include "document/json_writer.h"
#include "report/kilint/ci_findings.h"
#include "report/kilint/formats.h"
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
  out.key(key).beginObject().key("text").string(text).end();
}

void writeSarifRule(JsonWriter& out, const Rule& rule) {
  const bool fits = utf16Length(rule.why) <= kLongestDescription;
  out.beginObject().key("id").string(rule.name);
  writeSarifText(out, "shortDescription", rule.summary);
  writeSarifText(out, "fullDescription",
                 fits ? rule.why : rule.why.substr(0, rule.why.rfind(". ", kLongestDescription - 1) + 1));
  writeSarifText(out, "help", fmt::format("{}\n\nExample: {}", rule.why, rule.example));
  out.key("defaultConfiguration").beginObject().key("level").string(nameOf(rule.severity)).end().end();
}

template <typename Located>
void writePhysicalLocation(JsonWriter& out, const Located& located) {
  const Position& at = located.position;
  out.key("physicalLocation").beginObject().key("artifactLocation").beginObject();
  out.key("uri").string(uriOf(located.path)).end();
  out.key("region").beginObject().key("startLine").count(at.line).key("startColumn").count(at.column);
  out.key("endLine").count(at.line).key("endColumn").count(std::max(at.column, at.endColumn)).end().end();
}

void writeSarifResult(JsonWriter& out, const Finding& finding) {
  const auto& rules = allRules();
  out.beginObject().key("ruleId").string(finding.rule);
  out.key("ruleIndex").count(std::find(rules.begin(), rules.end(), findRule(finding.rule)) - rules.begin());
  out.key("level").string(nameOf(finding.severity));
  writeSarifText(out, "message", inertMessage(findingBody(finding)));
  writePhysicalLocation(out.key("locations").beginArray().beginObject(), finding);
  out.end().end();
  if (finding.note) {
    writePhysicalLocation(out.key("relatedLocations").beginArray().beginObject(), *finding.note);
    writeSarifText(out, "message", inertMessage(printable(finding.note->text)));
    out.end().end();
  }
  if (finding.subject) {
    out.key("partialFingerprints").beginObject().key("subject/v1").string(finding.subject->text()).end();
  }
  out.end();
}

}  // namespace

std::string renderSarif(const LintReport& report) {
  const std::vector<Finding>& findings = report.lint.findings;
  std::vector<const Finding*> shown = errorsFirst(findings);
  shown.resize(std::min(shown.size(), kMostSarifResults));

  JsonWriter out(JsonWriter::Style::indented);
  out.beginObject().key("$schema").string(kSarifSchema).key("version").string("2.1.0");
  out.key("runs").beginArray().beginObject().key("tool").beginObject().key("driver").beginObject();
  out.key("name").string("kilint").key("semanticVersion").string(version()).key("rules").beginArray();
  for (const Rule* rule : allRules()) writeSarifRule(out, *rule);
  out.end().end().end().key("columnKind").string("unicodeCodePoints");
  out.key("invocations").beginArray().beginObject().key("executionSuccessful").boolean(true);
  if (shown.size() < findings.size()) {
    out.key("toolExecutionNotifications").beginArray().beginObject().key("level").string("warning");
    writeSarifText(out, "message",
                   fmt::format("This log leaves out {}; --format json has them all.",
                               counted(findings.size() - shown.size(), "finding")));
    out.end().end();
  }
  out.end().end().key("results").beginArray();
  for (const Finding* finding : shown) writeSarifResult(out, *finding);
  return out.finish();
}

}  // namespace ki
