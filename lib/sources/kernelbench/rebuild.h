#pragma once

#include <map>
#include <optional>
#include <string>

#include "sources/kernelbench/history.h"
#include "sources/kernelbench/snapshot.h"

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

/// Rebuilds runs from a checkout. It starts git for each commit and timing file, and never for a run.
class Rebuilder {
 public:
  Rebuilder(std::string directory, const GpuTable& gpus) : checkout_(std::move(directory)), gpus_(gpus) {}

  Rebuilt rebuild(const RunClaim& claim);

 private:
  Rebuilt rebuildCited(const RunId& id, const RunClaim& claim);
  Rebuilt rebuildUncited(const RunId& id, const RunClaim& claim);
  Rebuilt buildFrom(const std::string& read, const std::string& cited, const RunId& id,
                    const RunClaim& claim);
  bool hasCommit(const std::string& commit);
  std::vector<std::string> commitsMadeAt(std::string_view instant);

  Checkout checkout_;
  TimingHistory history_{checkout_};
  const GpuTable& gpus_;
  /// By the commit that they cite.
  std::map<std::string, Snapshot> snapshots_;
  std::map<std::string, bool> hasCommit_;
  std::optional<SourceFiles> filesOnDisk_;
  /// By their time.
  std::map<std::string, std::vector<std::string>, std::less<>> commits_;
};

}  // namespace ki::kernelbench
