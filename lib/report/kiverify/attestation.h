#pragma once

#include <optional>
#include <string>

#include "rerun/verify/pipeline.h"

namespace ki {

/// The JSON to paste into the run's page. Only `reproduced` and `not-reproduced` attest anything.
std::optional<std::string> rerunAttestation(const RunResult& result);

/// "outputs were not compared (is-reference): the code is the reference".
std::string describeAudit(const Audit& audit);

/// "NVIDIA H100 PCIe, driver 580.65.06, torch 2.9.0, CUDA 12.8".
std::string describeEnvironment(const Round& round);

/// "TF32 off for matmul, on for cuDNN", as it was after the module ran. Empty without PyTorch.
std::string describePrecision(const Round& round);

}  // namespace ki
