#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "rules/context.h"
#include "sources/source.h"

namespace ki {

/// A value in which a run differs from its rebuilt twin.
struct SourceDifference {
  /// From the run's manifest. For a difference in a manifest that the run names, it is that digest's.
  std::string pointer;
  /// "timing.latencyNs.maximum", "environment.hardware.formFactor".
  std::string field;
  /// As JSON, or empty where that side has no such field.
  std::string recorded;
  std::string rebuilt;
};

struct RunSource {
  Rebuilt rebuilt;
  std::vector<SourceDifference> differences;
  /// Which of `--source` it was rebuilt from.
  std::string folder;
};

/// What `--source` found for each linted run of the sources that it names.
struct SourceEvidence {
  std::unordered_map<Digest, RunSource> runs;
};

/// Whether `--source` could rebuild it, given the right folder.
inline bool isRebuildable(const Run& run) {
  const Source* source = sourceNamedBy(run);
  return source != nullptr && source->open != nullptr;
}

/// Null unless a folder of the run's source was given.
const RunSource* sourceOf(const Evidence& evidence, const Run& run);

enum class Staleness : uint8_t {
  /// There is no checkout, no history, no committed timing, or the run is not of the checkout's module.
  unknown,
  fresh,
  stale,
};

/// Whether the code that a run cites is the code that was timed. `stale` is what stale-source reports.
Staleness stalenessOf(const Evidence& evidence, const Run& run);

}  // namespace ki
