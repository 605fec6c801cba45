#pragma once

#include <map>
#include <optional>
#include <string>

#include "sources/kernelbench/history.h"
#include "sources/kernelbench/run_builder.h"

namespace ki::kernelbench {

/// What a run says of where it came from.
struct RunClaim {
  std::string_view externalId;
  std::string_view observedAt;
  /// The commit that its operation cites, if that is loaded.
  std::optional<std::string> commit;
  Digest run;
  Digest workload;
  Digest implementation;
};

/// Rebuilds runs from a checkout. Git is started once for each commit and timing file, not for each run.
class RunRebuilder {
 public:
  RunRebuilder(std::string directory, const GpuTable& gpus)
      : repository_(std::move(directory)), gpus_(gpus) {}

  Rebuilt rebuild(const RunClaim& claim);

 private:
  Rebuilt rebuildCited(const RunId& id, const RunClaim& claim);
  Rebuilt rebuildUncited(const RunId& id, const RunClaim& claim);
  Rebuilt buildFrom(const std::string& read, const std::string& cited, const RunId& id,
                    const RunClaim& claim);
  bool hasCommit(const std::string& commit);
  std::vector<std::string> commitsMadeAt(std::string_view instant);

  Repository repository_;
  TimingHistory history_{repository_};
  const GpuTable& gpus_;
  /// By the commit that they cite.
  std::map<std::string, RunBuilder> builders_;
  std::map<std::string, bool> hasCommit_;
  std::optional<RepositoryFiles> filesOnDisk_;
  /// By their time.
  std::map<std::string, std::vector<std::string>, std::less<>> commits_;
};

}  // namespace ki::kernelbench
