#pragma once

#include <ctime>
#include "rerun/verify/evidence.h"

namespace ki {

/// A run's result, samples, plot and attestation.
EvidenceFiles renderEvidence(const Verification& verification, double tolerance);

/// A Comparison's result, which has the times of each turn.
EvidenceFiles renderEvidence(const PairVerification& pair);

/// Adds the Verification document, which a runner can sign. A refusal is `inconclusive` there.
void addVerification(EvidenceFiles& files, const Verification& one, double tolerance, const Device& device,
                     std::time_t now);

}  // namespace ki
