#include "catalog/catalog.h"

#include <unordered_set>
#include <utility>

#include "base/parallel.h"
#include "base/strings.h"
#include "catalog/bundled_files.h"
#include "catalog/companions.h"
#include "catalog/forms/bench_record.h"
#include "catalog/loader.h"
#include "document/limits.h"
#include "identity/sha256.h"
#include "model/run_keys.h"

namespace ki {
namespace {

uint64_t documentId(const Origin& origin) {
  return uint64_t{origin.file} << 32U | origin.part;
}

/// A host label is outside the digest, so copies of a run may differ in it. None of them may hide another's.
void mergeHost(Run& kept, const Run& copy, SymbolPool& pool) {
  constexpr std::string_view kJoiner = " or ";
  if (copy.host.empty() || copy.host == kept.host || contains(kept.host, kJoiner)) return;
  kept.host =
      kept.host.empty() ? copy.host : pool.intern(fmt::format("{}{}{}", kept.host, kJoiner, copy.host));
}

}  // namespace

void Catalog::load(std::vector<Input> inputs, bool linted, const LoadOptions& options) {
  const size_t first = files_.size();
  Loader loader(addFiles(std::move(inputs), linted), first, options, contents_);
  loader.read();
  takeIn(loader, first);
}

void Catalog::load(std::vector<Input> inputs, bool linted, const LoadOptions& options, Earlier earlier) {
  const size_t first = files_.size();
  const size_t firstEarlier = earlier.catalog.files_.size();
  Loader loader(addFiles(std::move(inputs), linted), first, options, contents_);
  Loader before(earlier.catalog.addFiles(std::move(earlier.inputs), linted), firstEarlier, options,
                earlier.catalog.contents_);
  loader.readWith(before, earlier.read);
  earlier.catalog.takeIn(before, firstEarlier);
  takeIn(loader, first);
}

std::span<LoadedFile> Catalog::addFiles(std::vector<Input> inputs, bool linted) {
  files_.reserve(files_.size() + inputs.size());
  for (Input& input : inputs) files_.push_back({std::move(input), linted});
  return std::span(files_).last(inputs.size());
}

void Catalog::takeIn(const Loader& loader, size_t firstFile) {
  pools_.insert(pools_.end(), loader.pools().begin(), loader.pools().end());
  index(firstFile);
  if (!pools_.empty()) addBundledFiles(files_, firstFile, *pools_.back(), contents_.artifacts);
  setCompanionsAside(firstFile);
  for (const Rejection& rejection : contents_.rejections) files_[rejection.file].lost.add(rejection.kinds);
}

Path Catalog::pathOf(const LocalArtifact& artifact) const {
  return normalPath(Path(files_[artifact.manifest.file].input.name).parent_path() / artifact.uri.view());
}

/// Some files that go with records need not be records, wherever they lie: what a manifest cites, the code of
/// an implementation, the signature of a verification, and kiverify's evidence.
void Catalog::setCompanionsAside(size_t firstFile) {
  if (contents_.problems.empty()) return;
  std::unordered_set<std::string> cited;
  for (const LocalArtifact& artifact : contents_.artifacts) cited.insert(pathOf(artifact));
  std::unordered_set<std::string> signatures;
  std::unordered_set<Digest> code;
  for (const Occurrence& at : contents_.occurrences) {
    if (const auto* implementation = at.record->as<Implementation>();
        implementation != nullptr && implementation->code)
      code.insert(*implementation->code);
    if (at.record->kind == Kind::verification)
      signatures.insert(signatureName(files_[at.origin.file].input.name));
  }
  for (LoadedFile& file : std::span(files_).subspan(firstFile)) {
    if (file.skipped || file.recognized) continue;
    file.skipped = signatures.contains(file.input.name) || isRerunEvidence(file.input) ||
                   (!cited.empty() && cited.contains(normalPath(file.input.name))) ||
                   (!code.empty() && code.contains(sha256(rawBytes(file.input, kMaxFileBytes))));
  }
  std::erase_if(contents_.problems, [&](const Problem& one) { return files_[one.place.file].skipped; });
  std::erase_if(contents_.rejections, [&](const Rejection& one) { return files_[one.file].skipped; });
}

void Catalog::index(size_t firstFile) {
  for (auto& [digest, manifest] : std::exchange(contents_.kept, {}))
    kept_.try_emplace(digest, std::move(manifest));
  byDigest_.reserve(contents_.owned.size());
  const auto isOld = [&](const Occurrence& at) { return at.origin.file < firstFile; };
  for (Occurrence& occurrence :
       std::span(std::ranges::partition_point(contents_.occurrences, isOld), contents_.occurrences.end())) {
    const bool isNew = byDigest_.find(occurrence.record->digest) == nullptr;
    Record* first = byDigest_.insert(occurrence.record);
    if (!isNew && occurrence.record->kind == Kind::run) {
      mergeHost(static_cast<Run&>(*first), *occurrence.record->as<Run>(), *pools_.back());
    }
    occurrence.record = first;
    if (occurrence.form == Form::benchRecord) benchRecords_.push_back(documentId(occurrence.origin));
    if (!isNew) continue;
    occurrence.record->name = occurrence.name;
    occurrence.record->origin = occurrence.origin;
    occurrence.record->linted = isLinted(occurrence.origin.file);
    occurrence.record->index = static_cast<uint32_t>(records_.size());
    records_.push_back(occurrence.record);
  }
}

void Catalog::link(size_t jobs) {
  std::vector<AnyRun*> runs;
  for (Record* record : records_) {
    const std::span<const Slot> slots = slotsOf(record->kind);
    for (size_t slot = 0; slot < slots.size(); ++slot) {
      Record* found = byDigest_.find(record->references[slot].digest);
      if (found == nullptr || !slots[slot].kinds.has(found->kind)) continue;
      record->references[slot].target = found;
      found->referenced = true;
    }
    if (record->as<AnyRun>() != nullptr) runs.push_back(static_cast<AnyRun*>(record));
  }
  parallelFor(runs.size(), usefulJobs(jobs), [&](size_t index, size_t /*worker*/) {
    if (const auto bytes = canonicalKey(*runs[index])) runs[index]->key = sha256(*bytes);
  });

  std::unordered_map<std::string_view, const Listing*> successors;
  for (const Listing& listing : contents_.listings) {
    if (!listing.supersedes.empty()) successors.emplace(listing.supersedes, &listing);
  }
  for (const Listing& listing : contents_.listings) {
    if (listing.withdrawn != nullptr)
      withdrawals_.push_back({listing.run, listing.withdrawn, {listing.file, listing.part}});
    if (const auto next = successors.find(listing.id); next != successors.end())
      withdrawals_.push_back({listing.run, "superseded", {next->second->file, next->second->part}});
  }
  for (const Withdrawal& withdrawal : withdrawals_) withdraw(withdrawal.run, withdrawal.reason);
}

void Catalog::withdraw(const Digest& run, const char* reason) {
  Record* found = byDigest_.find(run);
  if (found != nullptr && found->as<AnyRun>() != nullptr) static_cast<AnyRun*>(found)->withdrawn = reason;
}

const Record* Catalog::find(const Digest& digest) const {
  return byDigest_.find(digest);
}

Place Catalog::placeOf(const Origin& origin, std::string_view field) const {
  const bool flat = std::binary_search(benchRecords_.begin(), benchRecords_.end(), documentId(origin));
  return {
      origin.file, origin.part,
      flat ? benchRecordPointer(origin.pointer, field) : std::string(origin.pointer.view()).append(field)};
}

void Catalog::assignHosts(std::optional<std::string_view> (*hostOf)(const Run& run)) {
  for (Record* record : records_) {
    if (record->kind != Kind::run) continue;
    Run& run = static_cast<Run&>(*record);
    if (const auto host = hostOf(run)) run.host = pools_.back()->intern(*host);
  }
}

bool Catalog::isAuthored(const Occurrence& at) const {
  return isLinted(at.origin.file) &&
         (at.form == Form::manifest || at.form == Form::bundle || at.form == Form::submission);
}

}  // namespace ki
