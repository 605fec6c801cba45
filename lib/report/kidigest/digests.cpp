#include "report/kidigest/digests.h"

#include <set>

#include "base/wording.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "model/run_keys.h"

namespace ki {
namespace {

std::string digestAsText(const Occurrence& occurrence, bool explain) {
  const Record& record = *occurrence.record;
  const AnyRun* run = record.as<AnyRun>();
  std::string out = fmt::format("{}  {:<22}  {}", record.digest.text(), nameOf(record.kind), occurrence.name);
  out += run != nullptr && run->key ? fmt::format("  key {}\n", run->key->text()) : "\n";
  if (!explain || run == nullptr) return out;
  const auto bytes = canonicalKey(*run);
  if (!bytes) return out.append("    no key: a manifest that it needs is not loaded; pass --catalog\n");
  Tree tree;
  for (const Field part : parseTrustedJson(*bytes, tree).fields()) {
    out += fmt::format("    {:<15} {}", part.key,
                       part.value.isString() ? printable(part.value.text()) + "\n"
                                             : JsonWriter().value(part.value).finish());
  }
  return out;
}

void writeDigest(JsonWriter& out, const Occurrence& occurrence, bool explain) {
  const Record& record = *occurrence.record;
  const AnyRun* run = record.as<AnyRun>();
  out.field("kind", nameOf(record.kind)).field("name", occurrence.name);
  out.field("digest", record.digest.text());
  run != nullptr && run->key ? out.field("comparisonKey", run->key->text()) : out.key("comparisonKey").null();
  if (!explain) return;
  Tree tree;
  const auto bytes = run != nullptr ? canonicalKey(*run) : std::nullopt;
  out.key("keyParts").value(bytes ? parseTrustedJson(*bytes, tree) : Node());
}

}  // namespace

std::string renderDigests(const Catalog& catalog, const DigestOptions& options) {
  const Contents& contents = catalog.contents();
  std::set<uint32_t> refused;
  for (const Problem& problem : contents.problems) {
    // Anything that follows a YAML file's first document makes the registry refuse the whole file.
    const bool later = catalog.files()[problem.place.file].syntax == Syntax::yaml && problem.place.part > 0;
    if (later) refused.insert(problem.place.file);
  }
  std::string out;
  for (const Occurrence& occurrence : contents.occurrences) {
    if (!catalog.isLinted(occurrence.origin.file) || refused.contains(occurrence.origin.file)) continue;
    if (options.json) {
      JsonWriter line;
      writeDigest(line.beginObject().field("path", catalog.files()[occurrence.origin.file].input.name),
                  occurrence, options.explain);
      if (options.canonical) line.field("canonical", catalog.kept(*occurrence.record).hashed);
      out += line.finish();
    } else {
      out += options.canonical ? catalog.kept(*occurrence.record).hashed + "\n"
                               : digestAsText(occurrence, options.explain);
    }
  }
  return out;
}

}  // namespace ki
