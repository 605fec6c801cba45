#pragma once

#include <string>
#include <string_view>

#include "rerun/measure/job.h"
#include "rerun/measure/round.h"

namespace ki {

constexpr std::string_view kSubmissionFile = "submission.json";
constexpr std::string_view kRawSamplesFile = "samples.json";

/// The two files of a new record.
struct RecordedSubmission {
  std::string manifests;
  std::string rawSamples;
  std::string runName;
  Digest run;
  double primaryNs = 0;
};

/// Whether the workload or the protocol promises a check of the output, which kiverify does not make.
bool promisesCorrectness(const JobManifests& manifests);

/// The record of one round on a GPU. `manifests` has an operation and no run. `heldClockMHz` is for a
/// protocol with locked clocks.
RecordedSubmission recordRound(Node project, const JobManifests& manifests, const Round& round,
                               Figure heldClockMHz);

}  // namespace ki
