#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "authoring/draft.h"
#include "rerun/audit/difference.h"
#include "rerun/measure/round.h"

namespace ki {

/// What a new run states.
struct RunEvidence {
  draft::Metadata metadata;
  const Round* round = nullptr;
  std::string samplesFile;
  /// For a protocol with locked clocks.
  Figure heldClockMHz;
  /// Set where its outputs were compared with the reference's.
  std::optional<OutputErrors> errors;
  /// Without that comparison it has not passed, even if its workload and protocol ask for none.
  bool needsOutputs = false;
};

struct RecordedRun {
  ManifestRef manifest;
  std::string rawSamples;
  bool passed = false;
};

/// The machine of a round on a GPU, with this software.
ManifestRef environmentOf(const Round& round, const Toolchain& toolchain,
                          const std::map<std::string, std::string>& libraries, bool digestInName);

/// `parts` has all but the run.
RecordedRun recordRun(const RunManifests& parts, const RunEvidence& evidence);

}  // namespace ki
