#include "report/kiverify/evidence_files.h"

#include "report/kiverify/attestation.h"
#include "report/kiverify/json.h"
#include "report/kiverify/plot.h"

namespace ki {

EvidenceFiles renderEvidence(const Verification& verification, double tolerance) {
  EvidenceFiles files{{"samples.json", rerunSamplesJson(verification)},
                      {"result.json", rerunJson({.runs = {verification}})}};
  if (!verification.rounds.empty()) files.emplace_back("plot.svg", rerunPlot(verification, tolerance));
  if (const auto attestation = rerunAttestation(verification))
    files.emplace_back("attestation.json", *attestation);
  return files;
}

EvidenceFiles renderEvidence(const PairVerification& pair) {
  return {{"comparison.json", rerunJson({.pairs = {pair}})}};
}

}  // namespace ki
