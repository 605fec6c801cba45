#pragma once

#include "rerun/verify/evidence.h"

namespace ki {

/// A run's result, samples, plot and attestation. With the card that it was tried on, it also gets the
/// Verification document, which a runner can sign. A refusal is `inconclusive` there.
EvidenceFiles renderEvidence(const RunResult& result, double tolerance, const Device* triedOn);
/// A Comparison's result, which has the times of each turn.
EvidenceFiles renderEvidence(const PairResult& pair);

}  // namespace ki
