#pragma once

#include <deque>
#include <string>
#include <vector>

#include "document/tree.h"
#include "gate/settings.h"
#include "rerun/measure/job.h"

namespace ki {

/// The flags of --record that name manifests.
struct RecordPaths {
  std::string project;
  std::string workload;
  std::string implementation;
  std::string protocol;
};

/// The manifests that a new record is made from: valid, normalised, and with their authors' metadata.
struct RecordInputs {
  Node project;
  JobManifests manifests;
  std::deque<Tree> trees;
  std::shared_ptr<const GpuTable> gpus;
};

/// Refuses manifests with lint errors. A file without exactly one manifest of its kind is an Error.
OrOutcome<RecordInputs> readRecordInputs(const RecordPaths& paths, const SharedSettings& settings,
                                         size_t jobs);

}  // namespace ki
