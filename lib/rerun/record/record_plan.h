#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "authoring/submission.h"
#include "rerun/plan/plan.h"
#include "rerun/record/given_manifests.h"
#include "rerun/record/request.h"
#include "rerun/verify/pipeline.h"

namespace ki {

/// Code that gets a run in a new record.
struct Entrant {
  ManifestRef project;
  ManifestRef implementation;
  RunResult result;
};

/// All that a new record has before anything is measured.
struct RecordPlan {
  ManifestRef operation;
  ManifestRef workload;
  ManifestRef protocol;
  /// As in JobManifests.
  std::map<std::string, int64_t, std::less<>> axes;
  /// The code to record, and then its reference if that is timed too.
  std::vector<Entrant> entrants;
  /// It comes from --solution, so the record gets names of its own and a copy of the code.
  bool isSolution = false;
  /// Empty unless the user gave it.
  std::string host;
  std::shared_ptr<const GpuTable> gpus;
  /// In a sweep: what tells its workload from the others, and what ends the names of its own files.
  std::string label;
  std::string fileSuffix;

  /// The manifests of an implementation's job, which last as long as `trees`.
  JobManifests manifestsOf(const MadeManifest& implementation, std::deque<Tree>& trees) const;
  void enter(Entrant entrant, std::string name, Job job, const PlanContext& context);
};

/// The plan for four manifests that an author wrote. It refuses those with lint errors.
Expected<RecordPlan> planManifests(const RecordRequest& request, const PlanContext& context);

}  // namespace ki
