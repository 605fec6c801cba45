#pragma once

#include "rerun/runners/runner.h"

namespace ki {

/// Compiles and links a job's .cu file for this device, and gives the program that loads the result.
Expected<Program> buildKernel(const Job& job, const Device& device, Supervisor& supervisor);

}  // namespace ki
