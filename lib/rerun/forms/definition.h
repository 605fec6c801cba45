#pragma once

#include "rerun/job/job.h"
#include "sources/definitions.h"

// The Definitions and the workloads of FlashInfer-Bench and SOL-ExecBench.

namespace ki {

struct Definition {
  /// The refusal names the file and the cause.
  static Expected<Definition> read(const std::string& path);

  std::string path;
  std::shared_ptr<Tree> tree;
  Node node;
  ManifestRef operation;
  Bundle reference;
};

/// One entry of a file of workloads, which may be anything.
struct WorkloadEntry {
  std::string path;
  /// 0 if the entry is the whole file.
  size_t line = 0;
  std::string text;

  /// "workload.jsonl:3"
  std::string place() const;
};

/// The lines of a file that are not blank, or the whole of it if that is one JSON object.
Expected<std::vector<WorkloadEntry>> readWorkloadEntries(const std::string& path);

/// A definition with one of its workloads. The operation names no reference, as the registry's does not, so
/// the workload's tensors cite it.
struct BoundDefinition {
  /// "batch_size=7"
  std::string label;
  ManifestRef workload;
  /// As in JobManifests.
  std::map<std::string, int64_t, std::less<>> axes;
  ReferenceCode reference;
  std::vector<std::string> notes;
};

/// Files of tensors are looked for in the entry's dataset, beside the definition and in `folders`.
Expected<BoundDefinition> bindDefinition(const Definition& definition, const WorkloadEntry& entry,
                                         const std::vector<std::string>& folders);

}  // namespace ki
