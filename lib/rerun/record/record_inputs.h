#pragma once

#include <deque>
#include <string>
#include <vector>

#include "document/tree.h"
#include "rerun/measure/job.h"

namespace ki {

/// The flags of --record that name manifests.
struct RecordPaths {
  std::string project;
  std::string workload;
  std::string implementation;
  std::string protocol;
  std::vector<std::string> catalog;
};

/// The manifests that a new record is made from: valid, normalised, and with their authors' metadata.
struct RecordInputs {
  Node project;
  JobManifests manifests;
  std::deque<Tree> trees;
};

/// Refuses manifests with lint errors. A file without exactly one manifest of its kind is an Error.
OrOutcome<RecordInputs> readRecordInputs(const RecordPaths& paths, size_t jobs);

}  // namespace ki
