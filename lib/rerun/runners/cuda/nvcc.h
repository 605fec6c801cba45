#pragma once

#include "rerun/measure/workers.h"

namespace ki {

/// Compiles and links a job's .cu file for this device, once in a command. The build lasts as long as
/// `workers`.
OrOutcome<const KernelBuild*> buildKernel(const Job& job, const Device& device, Workers& workers);

}  // namespace ki
