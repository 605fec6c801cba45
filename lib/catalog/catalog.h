#pragma once

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <vector>

#include <functional>
#include "base/paths.h"
#include "catalog/contents.h"
#include "catalog/record_index.h"
#include "document/input.h"
#include "document/parse.h"
#include "model/serving_records.h"

namespace ki {

struct LoadedFile {
  Input input;
  /// The file's findings are reported. Otherwise it only serves to resolve references.
  bool linted = true;
  Syntax syntax = Syntax::none;
  /// A walk came across it, and it shows no sign of being a record.
  bool skipped = false;
  bool compressed = false;
  /// Some of it is in one of the input forms, or holds manifests.
  bool recognized = false;
  /// The kinds of manifest that it may have held in text that was rejected.
  KindSet lost;
};

/// A listing that keeps a run out of the rankings.
struct Withdrawal {
  Digest run;
  const char* reason = nullptr;
  Place place;
};

struct LoadOptions {
  size_t jobs = 1;
  Keeping keep;
};

class Catalog;
class Loader;

/// Gives files of a commit their bytes.
using ReadCommitted = std::function<void(std::span<Input* const>)>;

/// The inputs of a load as they were in a commit, and the catalog for them.
struct Earlier {
  Catalog& catalog;
  std::vector<Input> inputs;
  ReadCommitted read;
};

/// The records of some inputs, indexed by digest.
class Catalog {
 public:
  /// Reads more inputs. Those that are linted must be loaded first, so that their occurrences lead.
  /// A file that cannot be read is an Error; what is wrong inside one is in contents().problems.
  void load(std::vector<Input> inputs, bool linted, const LoadOptions& options = {});
  /// Loads both catalogs. A file that is the same in both is parsed and validated once.
  void load(std::vector<Input> inputs, bool linted, const LoadOptions& options, Earlier earlier);

  /// Resolves references and computes keys. Call it after the last load().
  void link(size_t jobs = 1);
  /// How many of `jobs` threads are worth starting for a pass over the records.
  size_t usefulJobs(size_t jobs) const { return std::min(jobs, 1 + records_.size() / 100); }

  /// Keeps a run out of the rankings, or with no reason lets it back in.
  void withdraw(const Digest& run, const char* reason);

  /// Write access to a run, for the lint to set its standing and whether its rank is spoilt.
  AnyRun& annotate(const AnyRun& run) { return static_cast<AnyRun&>(*records_[run.index]); }

  /// Has a record of a catalog checked as if it were in a linted file.
  void promote(const Record& record) { byDigest_.find(record.digest)->linted = true; }
  /// Gives runs the host that `hostOf` reads from them, if any, in place of their label's.
  void assignHosts(std::optional<std::string_view> (*hostOf)(const Run& run));

  const std::vector<LoadedFile>& files() const { return files_; }
  const Contents& contents() const { return contents_; }
  /// Found by link().
  const std::vector<Withdrawal>& withdrawals() const { return withdrawals_; }
  /// Each digest once, in path order.
  const std::vector<Record*>& records() const { return records_; }
  const Record* find(const Digest& digest) const;
  bool isLinted(uint32_t file) const { return files_[file].linted; }
  /// Whether an author writes it in a linted file. The other forms are the registry's claims, or are derived.
  bool isAuthored(const Occurrence& at) const;

  /// The records of one type, in path order.
  template <typename T>
  std::vector<const T*> all(bool lintedOnly = false) const {
    std::vector<const T*> found;
    for (const Record* record : records_) {
      if (record->as<T>() != nullptr && (record->linted || !lintedOnly)) found.push_back(record->as<T>());
    }
    return found;
  }

  /// The place of a field of the manifest at `origin`, given as a pointer from that manifest.
  Place placeOf(const Origin& origin, std::string_view field = "") const;

  /// The path that an artifact names, which is relative if its manifest's is. Links are not followed.
  Path pathOf(const LocalArtifact& artifact) const;

  /// The first occurrence of a record that was loaded with LoadOptions::keep.
  const KeptManifest& kept(const Record& record) const { return kept_.at(record.digest); }

 private:
  std::span<LoadedFile> addFiles(std::vector<Input> inputs, bool linted);
  void takeIn(const Loader& loader, size_t firstFile);
  void index(size_t firstFile);
  void setCompanionsAside(size_t firstFile);

  std::vector<LoadedFile> files_;
  std::vector<std::shared_ptr<SymbolPool>> pools_;
  Contents contents_;
  std::vector<Record*> records_;
  std::vector<Withdrawal> withdrawals_;
  RecordIndex byDigest_;
  std::unordered_map<Digest, KeptManifest> kept_;
  /// The documents that are flat bench records, as file << 32 | part, sorted.
  std::vector<uint64_t> benchRecords_;
};

}  // namespace ki
