#pragma once

#include "rerun/runners/runner.h"

namespace ki {

/// Compiles and links a job's .cu file for this device, and gives the program that loads the result.
Expected<Program> buildKernel(const Job& job, const Device& device, Supervisor& supervisor);

/// The files that a .cu file in place includes from its folder, as `nvcc -M` has them.
Expected<std::vector<std::string>> listIncludes(const Job& job, Supervisor& supervisor);

}  // namespace ki
