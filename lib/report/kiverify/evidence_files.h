#pragma once

#include "rerun/verify/evidence.h"

namespace ki {

/// A run's result, samples, plot and attestation.
EvidenceFiles renderEvidence(const Verification& verification, double tolerance);

}  // namespace ki
