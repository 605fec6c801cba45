#pragma once

#include <unordered_map>
#include <unordered_set>

#include "sources/source.h"

namespace ki {

/// Gathers the runs of an import, with each manifest once, and the causes of what it skips.
class Collector {
 public:
  /// `project` is that of the run's implementation. False if the run is there already.
  bool add(const RunManifests& parts, const ManifestRef& project);
  void addOperation(const ManifestRef& operation);
  void skip(const Skip& cause, size_t timings = 1);
  /// The same for a line. The lines of one file with one reason are counted, and the first is named.
  void skipLine(const std::string& path, size_t line, const std::string& reason);
  /// A note that is there already is left out.
  void note(const std::string& text);

  Import import;

 private:
  void count(const std::string& key, const Skip& cause, size_t timings);

  std::unordered_set<Digest> added_;
  std::unordered_set<std::string> noted_;
  std::unordered_map<std::string, size_t> skipIndexes_;
};

}  // namespace ki
