#pragma once

#include "document/obstacle.h"
#include "model/kernel_records.h"

namespace ki {

/// Whether a verification found fault with the code itself, and not only with the time that a run claims.
bool condemnsCode(const VerificationRecord& verification);

/// Whether a verification's `measuredNs` is the true time of sound code, whatever its verdict on the claim.
/// Its run must be loaded. An obstacle is the end of "its rerun …".
OrObstacle<> checkMeasuredTime(const VerificationRecord& verification);

}  // namespace ki
