#include "lint/source_differences.h"

#include "base/wording.h"
#include "document/json.h"
#include "document/pointer.h"
#include "identity/canonical.h"

namespace ki {
namespace {

std::string shownValue(Node value) {
  if (!value) return "";
  if (const auto digest = Digest::parse(value.text())) return digest->brief();
  if (value.isString()) return quote(value.text());
  std::string json = canonical(value);
  return json.size() <= 60 ? json : describe(value);
}

/// Adds the innermost values that differ, in the order of the rebuilt side.
void addDifferences(Node recorded, Node rebuilt, const std::string& pointer,
                    std::vector<SourceDifference>& out) {
  if (recorded.isObject() && rebuilt.isObject()) {
    for (const Field field : rebuilt.fields()) {
      addDifferences(recorded[field.key], field.value, childPointer(pointer, field.key), out);
    }
    for (const Field field : recorded.fields()) {
      if (!rebuilt[field.key]) addDifferences(field.value, {}, childPointer(pointer, field.key), out);
    }
  } else if (recorded.item(0).isObject() && recorded.items().size() == rebuilt.items().size()) {
    for (size_t i = 0; i < rebuilt.items().size(); ++i) {
      addDifferences(recorded.item(i), rebuilt.item(i), childPointer(pointer, i), out);
    }
  } else if (!recorded || !rebuilt || canonical(recorded) != canonical(rebuilt)) {
    out.push_back({"/spec" + pointer, dottedPath(pointer), shownValue(recorded), shownValue(rebuilt)});
  }
}

/// What differs inside the manifest that a differing digest names, where the catalog keeps its spec.
std::vector<SourceDifference> differencesBehind(const SourceDifference& digest, const Run& run,
                                                const RunManifests& twin, const Catalog& catalog) {
  std::vector<SourceDifference> inner;
  for (const auto& [index, made] : {std::pair{Run::kWorkload, twin.workload},
                                    {Run::kProtocol, twin.protocol},
                                    {Run::kEnvironment, twin.environment}}) {
    const Slot& slot = slotsOf(Kind::run)[index];
    const Record* named = catalog.find(run.references[index].digest);
    if (slot.pointer != digest.pointer || !made || named == nullptr || !slot.kinds.has(named->kind)) continue;
    Tree recorded;
    Tree rebuilt;
    addDifferences(parseTrustedJson(static_cast<const Described*>(named)->spec, recorded),
                   parseTrustedJson(made->json, rebuilt)["spec"], childPointer("", slot.noun), inner);
  }
  for (SourceDifference& difference : inner) difference.pointer = digest.pointer;
  return inner.empty() ? std::vector{digest} : inner;
}

}  // namespace

std::vector<SourceDifference> differencesFromTwin(const Run& run, const RunManifests& twin,
                                                  const Catalog& catalog) {
  if (!twin.run || twin.run->digest == run.digest) return {};
  Tree recorded;
  Tree rebuilt;
  std::vector<SourceDifference> own;
  addDifferences(parseTrustedJson(catalog.kept(run).hashed, recorded)["spec"],
                 parseTrustedJson(twin.run->json, rebuilt)["spec"], "", own);
  std::vector<SourceDifference> all;
  for (const SourceDifference& difference : own) {
    const auto found = differencesBehind(difference, run, twin, catalog);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

}  // namespace ki
