#pragma once

#include "rerun/job/job.h"

namespace ki {

/// For JobManifests::axes.
std::map<std::string, int64_t, std::less<>> axesOf(const Workload& workload);

/// The job, as yet without its source, or a `no-runner` refusal.
Expected<Job> readJob(const JobManifests& manifests);

}  // namespace ki
