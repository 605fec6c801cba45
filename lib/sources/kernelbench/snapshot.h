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
  const TimingFile& timings(const TimingFileId& id);

  /// `precision` holds where the timing states none.
  std::variant<RunManifests, Skip> build(const RunId& id, std::string_view observedAt,
                                         std::string_view precision);

 private:
  struct ProblemManifests {
    ManifestRef operation;
    ManifestRef workload;
    std::map<const Mode*, ManifestRef> implementations;
  };

  std::variant<const Timing*, Skip> findTiming(const RunId& id);
  std::variant<ProblemManifests, Skip> describeProblem(const ProblemId& id, std::string_view precision) const;

  SourceFiles files_;
  std::string commit_;
  const GpuTable& gpus_;
  std::map<double, ManifestRef> protocols_;
  std::map<std::string, TimingFile> timings_;
  std::map<std::pair<std::string, std::string_view>, std::variant<ProblemManifests, Skip>> problems_;
  std::map<std::pair<std::string, const Gpu*>, ManifestRef> environments_;
};

}  // namespace ki::kernelbench
