#pragma once

#include "rerun/measure/job.h"

namespace ki {

/// The job, as yet without its source, or a `no-runner` refusal.
OrOutcome<Job> readJob(const JobManifests& manifests);

}  // namespace ki
