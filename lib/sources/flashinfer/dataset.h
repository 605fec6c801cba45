#pragma once

#include <deque>
#include <map>

#include "sources/collector.h"
#include "sources/flashinfer/manifests.h"

namespace ki::flashinfer {

struct Definition {
  Node node;
  ManifestRef operation;
};

/// A trace that gives a run.
struct Trace {
  /// "traces/baseline/gemm/gemm_n128.jsonl:3"
  std::string place;
  const Solution* solution = nullptr;
  /// The implementation, and so the run, cite the revision that the dataset was read for.
  RunManifests parts;
};

/// The files of the dataset, joined as the registry joins them. Each may hold any bytes. Add the definitions,
/// then the solutions and then the traces, each in the order of their paths.
class Dataset {
 public:
  /// What gives no run goes to `collector`.
  Dataset(std::string revision, Collector& collector)
      : revision_(std::move(revision)), collector_(collector) {}

  void addDefinition(const std::string& path, std::string_view text);
  void addSolution(const std::string& path, std::string_view text);
  void addTraces(const std::string& path, std::string_view text);

  const std::vector<Trace>& traces() const { return traces_; }
  const ManifestRef& operationOf(const Solution& solution) const {
    return definitions_.at(solution.definitionName).operation;
  }
  const ManifestRef& implementationOf(const Solution& solution, const std::string& revision);

 private:
  Node readNamed(const std::string& path, std::string_view text, Tree& tree);
  OrObstacle<> addTrace(Node trace, std::string place);

  std::string revision_;
  Collector& collector_;
  std::deque<Tree> trees_;
  ManifestRef protocol_ = protocolManifest();
  std::map<std::string, Definition, std::less<>> definitions_;
  std::map<std::string, Solution, std::less<>> solutions_;
  std::map<std::pair<const Solution*, std::string>, ManifestRef> implementations_;
  /// By their uuids, each with its operation.
  std::map<std::string, std::pair<ManifestRef, ManifestRef>, std::less<>> workloads_;
  std::map<std::string, OrObstacle<ManifestRef>> environments_;
  std::vector<Trace> traces_;
};

}  // namespace ki::flashinfer
