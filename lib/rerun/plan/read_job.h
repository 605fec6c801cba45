#pragma once

#include "rerun/job/job.h"

namespace ki {

/// For JobManifests::axes.
std::map<std::string, int64_t, std::less<>> axesOf(const Workload& workload);

/// The form of problem that a WorkloadCase's tensors show: a task, a definition, or else a plain workload.
std::string_view formOfWorkload(Node workload);

/// The job, as yet without its source, or a `no-runner` refusal.
Expected<Job> readJob(const JobManifests& manifests);

}  // namespace ki
