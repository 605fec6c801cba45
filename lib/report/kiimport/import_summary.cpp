#include "report/kiimport/import_summary.h"

#include <fmt/format.h>

#include "base/wording.h"

namespace ki {
namespace {

size_t manifestCount(const Submission& submission) {
  return submission.runs.empty() ? 0 : submission.manifests().size();
}

void stringOrNull(JsonWriter& json, std::string_view key, std::string_view text) {
  text.empty() ? json.key(key).null() : json.field(key, text);
}

}  // namespace

std::string renderImport(const Import& import, std::string_view out, const Palette& palette) {
  std::string text;
  size_t lost = 0;
  for (const auto& [skip, timings] : import.skips) {
    text += fmt::format("{} {}{}\n", palette.yellow("skipped"), printable(skip.describe()),
                        timings > 1 ? fmt::format(" ({})", counted(timings, "timing")) : "");
    lost += timings;
  }
  for (const std::string& note : import.notes) text += fmt::format("note: {}\n", printable(note));
  if (out.empty()) return text + "No run could be made, so nothing was written.\n";
  text += fmt::format("Wrote {} ({}) to {}", counted(import.submission.runs.size(), "run"),
                      counted(manifestCount(import.submission), "manifest"), printable(out));
  if (!import.commit.empty()) text += fmt::format(", citing commit {:.8}", import.commit);
  if (lost > 0) text += fmt::format("; skipped {}", counted(lost, "timing"));
  return text + ".\n";
}

std::string renderImportJson(const Import& import, std::string_view out) {
  JsonWriter json;
  stringOrNull(json.beginObject(), "out", out);
  stringOrNull(json, "commit", import.commit);
  stringOrNull(json, "observedAt", import.observedAt);
  json.field("runs", import.submission.runs.size()).field("manifests", manifestCount(import.submission));
  json.beginArray("skipped");
  for (const auto& [skip, timings] : import.skips) {
    stringOrNull(json.beginObject().field("path", skip.path), "entry", skip.entry);
    json.field("reason", skip.reason).field("timings", timings).end();
  }
  json.end().beginArray("notes");
  for (const std::string& note : import.notes) json.string(note);
  return json.finish();
}

}  // namespace ki
