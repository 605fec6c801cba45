#pragma once

#include "rerun/job/job.h"
#include "rerun/measure/supervisor.h"

namespace ki {

/// The bundle of a job whose code is as yet one file: that file, and all that it loads from its folder.
Expected<Bundle> findBundle(Job job, Supervisor& supervisor);

}  // namespace ki
