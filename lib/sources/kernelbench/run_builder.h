#pragma once

#include <map>
#include <string>

#include "sources/kernelbench/manifests.h"
#include "sources/kernelbench/repository.h"

namespace ki::kernelbench {

/// Makes manifests from one state of a checkout. Each module and timing file is read at most once.
class RunBuilder {
 public:
  /// `commit` is what the operations will cite.
  RunBuilder(RepositoryFiles files, std::string commit, const GpuTable& gpus);

  const RepositoryFiles& files() const { return files_; }
  const TimingFile& timings(const TimingFileId& id);

  /// `precision` holds where the timing states none.
  tl::expected<RunManifests, Skip> build(const RunId& id, std::string_view observedAt,
                                         std::string_view precision);

 private:
  OrObstacle<std::string_view> textOf(const std::string& path) const;

  RepositoryFiles files_;
  std::string commit_;
  const GpuTable& gpus_;
  std::map<double, ManifestRef> protocols_;
  std::map<std::string, TimingFile> timings_;
  std::map<std::pair<std::string, std::string_view>, OrObstacle<ModuleManifests>> problems_;
  std::map<std::pair<std::string, const Gpu*>, ManifestRef> environments_;
};

}  // namespace ki::kernelbench
