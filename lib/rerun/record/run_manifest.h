#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "authoring/submission.h"
#include "rerun/audit/difference.h"
#include "rerun/measure/round.h"

namespace ki {

/// What a new run states.
struct RunEvidence {
  std::string name;
  /// Its label, if it has one.
  std::string host;
  const Round* round = nullptr;
  std::string_view samplesFile;
  /// For a protocol with locked clocks.
  Figure heldClockMHz;
  /// Set where its outputs were compared with the reference's.
  std::optional<OutputErrors> errors;
  /// Without that comparison it has not passed, even if its workload and protocol ask for none.
  bool needsOutputs = false;
  std::string description;
};

struct RecordedRun {
  ManifestRef manifest;
  std::string rawSamples;
  double primaryNs = 0;
  bool passed = false;
};

/// The machine of a round on a GPU, with this software.
ManifestRef environmentOf(const Round& round, const Toolchain& toolchain);

/// `parts` has all but the run.
RecordedRun recordRun(const RunManifests& parts, const RunEvidence& evidence);

}  // namespace ki
