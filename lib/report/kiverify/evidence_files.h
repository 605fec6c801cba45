#pragma once

#include "rerun/verify/evidence.h"

namespace ki {

/// A run's result, samples, plot and attestation.
EvidenceFiles renderEvidence(const Verification& verification, double tolerance);

/// A Comparison's result, which has the times of each turn.
EvidenceFiles renderEvidence(const PairVerification& pair);

}  // namespace ki
