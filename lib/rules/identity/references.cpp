#include "rules/identity/references.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "base/wording.h"
#include "rules/history/evidence.h"

namespace ki {
namespace {

using Cause = BrokenReference::Cause;

/// Fills References::broken, and knows the place there of each reference.
class BrokenList {
 public:
  BrokenList(const Catalog& catalog, References& references) : catalog_(catalog), references_(references) {}

  /// Adds an entry even if the reference has one.
  void add(const BrokenReference& found) {
    if (uint32_t& place = placeOf(found); place == 0) {
      place = static_cast<uint32_t>(references_.broken.size() + 1);
      ++count_;
      references_.brokenInRuns += found.from->as<AnyRun>() != nullptr ? 1 : 0;
    }
    references_.broken.push_back(found);
  }

  /// Keeps one entry a reference. Of its occurrences, the one that says the most wins, and then the first.
  void keep(const BrokenReference& found) {
    const uint32_t place = placeOf(found);
    if (place == 0) return add(found);
    if (found.cause < references_.broken[place - 1].cause) references_.broken[place - 1] = found;
  }

  /// The number of references that have an entry.
  size_t count() const { return count_; }

 private:
  /// From 1, or 0 for a reference without an entry.
  uint32_t& placeOf(const BrokenReference& found) {
    places_.resize(catalog_.records().size());
    return places_[found.from->index].at(found.slotIndex);
  }

  const Catalog& catalog_;
  References& references_;
  std::vector<std::array<uint32_t, kMostSlots>> places_;
  size_t count_ = 0;
};

/// What one file holds that a reference which resolves nowhere may have meant.
class FileManifests {
 public:
  FileManifests(std::span<const Occurrence> occurrences, const std::unordered_set<const Record*>& bundled) {
    for (const Occurrence& occurrence : occurrences) {
      const Record* record = occurrence.record;
      if (kindsByPart_.empty() || kindsByPart_.back().first != occurrence.origin.part)
        kindsByPart_.emplace_back(occurrence.origin.part, KindSet());
      kindsByPart_.back().second.add({record->kind});
      if (record->referenced || bundled.contains(record)) continue;
      std::vector<const Occurrence*>& orphans = orphans_[record->kind];
      if (orphans.empty() || (orphans.size() == 1 && orphans[0]->record != record))
        orphans.push_back(&occurrence);
    }
  }

  /// The one manifest of these kinds that nothing refers to, if there is exactly one.
  const Occurrence* onlyOrphan(KindSet kinds) const {
    std::vector<const Occurrence*> found;
    for (const auto& [kind, orphans] : orphans_) {
      if (kinds.has(kind)) found.insert(found.end(), orphans.begin(), orphans.end());
    }
    return found.size() == 1 ? found[0] : nullptr;
  }

  bool documentHolds(uint32_t part, KindSet kinds) const {
    return std::ranges::lower_bound(kindsByPart_, part, {}, &std::pair<uint32_t, KindSet>::first)
        ->second.overlaps(kinds);
  }

 private:
  std::map<Kind, std::vector<const Occurrence*>> orphans_;
  /// In the order of the parts, as the occurrences are.
  std::vector<std::pair<uint32_t, KindSet>> kindsByPart_;
};

BrokenReference classify(Context& context, const Occurrence& at, size_t slot,
                         const FileManifests& manifests) {
  BrokenReference broken{Cause::missing, at.record, at.origin, slot};
  const KindSet kinds = broken.slot().kinds;
  const LoadedFile& file = context.catalog().files()[at.origin.file];
  const bool byItself = at.form == Form::page || at.form == Form::apiResponse ||
                        (file.input.named && file.syntax != Syntax::jsonLines);
  if (context.catalog().find(broken.digest()) != nullptr) {
    broken.cause = Cause::wrongKind;
  } else if (context.mayBeRejected(kinds)) {
    broken.cause = Cause::rejected;
  }
  if (broken.cause == Cause::wrongKind) return broken;
  const bool sameFileRejected = broken.cause == Cause::rejected && file.lost.overlaps(kinds);
  // A verdict on one run must never be mended into a verdict on another.
  const bool mayBeMended = !sameFileRejected && at.record->kind != Kind::verification;
  if (const Occurrence* orphan = mayBeMended ? manifests.onlyOrphan(kinds) : nullptr) {
    return {Cause::mismatch, at.record, at.origin, slot, orphan->record, orphan->origin};
  }
  if (broken.cause == Cause::missing && context.evidence().alone && byItself &&
      !manifests.documentHolds(at.origin.part, kinds)) {
    broken.cause = Cause::unverified;
  }
  return broken;
}

/// A retracted run may be removed, and its verifications may stay.
bool isSettled(const Context& context, const Record& from, size_t slot) {
  const HistoryEvidence* history = context.evidence().history.get();
  return from.references[slot].target != nullptr ||
         (from.kind == Kind::verification && history != nullptr &&
          history->retracted.contains(from.references[slot].digest));
}

}  // namespace

References::References(Context& context) {
  const Catalog& catalog = context.catalog();
  BrokenList list(catalog, *this);
  std::unordered_set<const Record*> bundled;
  std::set<std::tuple<const Record*, size_t, const Record*>> seen;
  for (const BundleMismatch& bundle : context.contents().bundleMismatches) {
    if (!context.reaches(bundle.runOrigin.file)) continue;
    const BrokenReference found{Cause::mismatch, catalog.find(bundle.run),     bundle.runOrigin,
                                bundle.slot,     catalog.find(bundle.bundled), bundle.bundledOrigin};
    bundled.insert(found.match);
    if (seen.insert({found.from, found.slotIndex, found.match}).second) list.add(found);
  }

  for (std::span<const Occurrence> rest = context.contents().occurrences;
       !rest.empty() && context.reaches(rest[0].origin.file);) {
    const auto end = std::partition_point(
        rest.begin(), rest.end(), [&](const Occurrence& o) { return o.origin.file == rest[0].origin.file; });
    const std::span<const Occurrence> file(rest.begin(), end);
    rest = rest.subspan(file.size());
    std::unique_ptr<FileManifests> manifests;
    for (const Occurrence& occurrence : file) {
      for (size_t slot = 0; slot < occurrence.record->references.size(); ++slot) {
        if (isSettled(context, *occurrence.record, slot)) continue;
        if (!manifests) manifests = std::make_unique<FileManifests>(file, bundled);
        list.keep(classify(context, occurrence, slot, *manifests));
      }
    }
  }
  for (const Record* record : catalog.records()) {
    if (!context.reaches(*record)) continue;
    total += record->references.size();
    // A record in a catalog is checked too if a new run names it.
    for (size_t slot = 0; !context.reaches(record->origin.file) && slot < record->references.size(); ++slot) {
      if (record->references[slot].target == nullptr)
        list.keep({Cause::missing, record, record->origin, slot});
    }
  }
  sound = total - list.count();
}

void reportMissing(Context& context, Cause cause, std::string_view help) {
  const std::vector<BrokenReference>& broken = context.shared<References>().broken;
  std::unordered_map<Digest, size_t> uses;
  std::unordered_set<Digest> errors;
  for (const BrokenReference& reference : broken) {
    if (reference.cause == cause) ++uses[reference.digest()];
    if (cause == Cause::unverified && reference.cause == Cause::missing) errors.insert(reference.digest());
  }
  for (const BrokenReference& reference : broken) {
    if (reference.cause != cause || errors.contains(reference.digest())) continue;
    const size_t count = std::exchange(uses[reference.digest()], 0);
    if (count == 0) continue;
    const Slot& slot = reference.slot();
    const Record* other = context.catalog().find(reference.digest());
    std::string message =
        other != nullptr
            ? fmt::format("the {} {} is the {} {}, not a manifest of kind {}", slot.noun,
                          other->digest.brief(), nameOf(other->kind), quote(other->name), slot.kinds.names())
            : fmt::format("the {} {} {}", slot.noun, reference.digest().text(),
                          cause == Cause::unverified ? "is not in this file, so it was not verified"
                                                     : "is in none of the loaded files");
    if (count > 1) message += fmt::format(" ({} name it)", counted(count, "manifest"));
    context.report(reference.origin, slot.pointer, reference.digest(), message, std::string(help));
  }
}

}  // namespace ki
