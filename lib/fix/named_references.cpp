#include <set>
#include <span>

#include "base/strings.h"
#include "base/wording.h"
#include "catalog/forms/bench_record.h"
#include "document/pointer.h"
#include "fix/proposals.h"

// A name in place of a digest breaks the schema, so such a manifest is in no catalog. It is found by the
// place of that violation.

namespace ki {
namespace {

struct NamedReference {
  Place place;
  const Slot* slot = nullptr;
  std::string name;
  /// The pointer to the bundle, where the manifest is a bundled run.
  std::optional<std::string> bundle;
};

std::optional<NamedReference> namedReferenceAt(Node root, const Place& place, Tier tier) {
  std::string_view name = root.at(place.pointer).text();
  const size_t spec = place.pointer.rfind("/spec/");
  if (!takePrefix(name, "name:")) return {};
  if (place.pointer == "/operation/specDigest" && isBenchRecord(root) && tier == tierOf(Kind::workloadCase)) {
    return NamedReference{place, slotsOf(Kind::workloadCase).data(), std::string(trim(name))};
  }
  if (spec == std::string::npos) return {};
  const std::string manifest = place.pointer.substr(0, spec);

  const auto kind = parseKind(root.at(manifest)["kind"].text());
  if (!kind || tierOf(*kind) != tier) return {};
  for (const Slot& slot : slotsOf(*kind)) {
    if (slot.pointer != place.pointer.substr(spec)) continue;
    NamedReference reference{place, &slot, std::string(trim(name))};
    if (manifest.ends_with("/run")) reference.bundle = manifest.substr(0, manifest.rfind('/'));
    return reference;
  }
  return {};
}

class NameIndex {
 public:
  explicit NameIndex(const Catalog& catalog) : catalog_(catalog) {
    for (const Occurrence& at : catalog.contents().occurrences) byName_[at.name].push_back(&at);
  }

  OrObstacle<std::string> resolve(const NamedReference& reference) {
    const Place& place = reference.place;
    std::set<Digest> inBundle;
    std::set<Digest> inFile;
    std::set<Digest> anywhere;
    for (const Occurrence* at : named(reference.name)) {
      if (!reference.slot->kinds.has(at->record->kind)) continue;
      anywhere.insert(at->record->digest);
      if (at->origin.file != place.file) continue;
      inFile.insert(at->record->digest);
      if (reference.bundle && at->origin.part == place.part &&
          isWithin(at->origin.pointer, *reference.bundle))
        inBundle.insert(at->record->digest);
    }
    const std::string_view noun = reference.slot->noun;
    if (inFile.empty() && catalog_.files()[place.file].lost.overlaps(reference.slot->kinds))
      return obstacle("the {} that it may mean has errors; mend those first", noun);
    const std::set<Digest>& nearest = !inBundle.empty() ? inBundle : !inFile.empty() ? inFile : anywhere;
    if (nearest.size() == 1) return nearest.begin()->text();
    if (nearest.empty())
      return obstacle("no {} is named {}; {}", noun, quote(reference.name), advice(reference));
    std::vector<std::string> digests;
    digests.reserve(nearest.size());
    for (const Digest& digest : nearest) digests.push_back(digest.text());
    return obstacle("{} are named {}; write one of {}", counted(nearest.size(), noun), quote(reference.name),
                    listOf(digests, "or", 5));
  }

 private:
  std::span<const Occurrence* const> named(std::string_view name) const {
    const auto found = byName_.find(name);
    if (found == byName_.end()) return {};
    return found->second;
  }

  std::string advice(const NamedReference& reference) {
    constexpr const char* kPlain = "pass the file that holds it with --catalog";
    constexpr size_t kMostGuesses = 100;  // Each goes through the whole catalog.
    if (++guesses_ > kMostGuesses) return kPlain;
    std::vector<std::string_view> names;
    for (const Record* record : catalog_.records()) {
      if (reference.slot->kinds.has(record->kind)) names.push_back(record->name);
    }
    const std::string guess = didYouMean(reference.name, names);
    return guess.empty() ? kPlain : guess;
  }

  const Catalog& catalog_;
  std::unordered_map<std::string_view, std::vector<const Occurrence*>> byName_;

  size_t guesses_ = 0;
};

}  // namespace

Proposals proposeNamedDigests(const Catalog& catalog, Tier tier) {
  std::optional<NameIndex> index;
  Proposals proposals;
  const auto isSuspect = [](const Place& place) { return place.pointer.ends_with("Digest"); };
  forEachViolation(catalog, isSuspect, [&](const Place& place, Node root) {
    if (const auto reference = namedReferenceAt(root, place, tier))
      proposals.push_back({{place, (index ? *index : index.emplace(catalog)).resolve(*reference)}});
  });
  return proposals;
}

}  // namespace ki
