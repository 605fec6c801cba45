#pragma once

#include <map>
#include <string>
#include <variant>

#include "sources/kernelbench/checkout.h"
#include "sources/kernelbench/manifests.h"

namespace ki::kernelbench {

/// Why a part of the checkout gives no run.
struct Skip {
  /// The file at fault, from the top of the checkout.
  std::string path;
  /// In a timing file, the one entry at fault: "level1/27_SELU_.py".
  std::string entry;
  std::string reason;

  /// All three, as one line.
  std::string describe() const;
  bool operator==(const Skip& other) const = default;
};

/// Makes manifests from one state of a checkout. Each module and timing file is read at most once.
class Snapshot {
 public:
  /// `commit` is what the operations will cite.
  Snapshot(SourceFiles files, std::string commit);

  const SourceFiles& files() const { return files_; }
  const TimingFile& timings(const TimingFileId& id) { return indexed(id).file; }

  std::variant<RunManifests, Skip> build(const RunId& id, std::string_view observedAt);

 private:
  struct IndexedTimings {
    TimingFile file;
    std::map<std::string, size_t> entryByModule;
  };
  struct ProblemManifests {
    ManifestRef operation;
    ManifestRef workload;
    std::map<const Mode*, ManifestRef> implementations;
  };

  const IndexedTimings& indexed(const TimingFileId& id);
  std::variant<const Timing*, Skip> findTiming(const RunId& id);
  std::variant<ProblemManifests, Skip> describeProblem(const ProblemId& id) const;

  SourceFiles files_;
  std::string commit_;
  ManifestRef protocol_;
  std::map<std::string, IndexedTimings> timings_;
  std::map<std::string, std::variant<ProblemManifests, Skip>> problems_;
  std::map<std::pair<std::string, const NamedDevice*>, ManifestRef> environments_;
};

}  // namespace ki::kernelbench
