#pragma once

#include <map>
#include <string>
#include <variant>

#include "sources/kernelbench/checkout.h"
#include "sources/kernelbench/manifests.h"

namespace ki::kernelbench {

/// Makes manifests from one state of a checkout. Each module and timing file is read at most once.
class Snapshot {
 public:
  /// `commit` is what the operations will cite.
  Snapshot(SourceFiles files, std::string commit, const GpuTable& gpus);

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
  const GpuTable& gpus_;
  ManifestRef protocol_;
  std::map<std::string, IndexedTimings> timings_;
  std::map<std::string, std::variant<ProblemManifests, Skip>> problems_;
  std::map<std::pair<std::string, const Gpu*>, ManifestRef> environments_;
};

}  // namespace ki::kernelbench
