#include "report/kiverify/evidence_files.h"

#include "report/kiverify/attestation.h"
#include "report/kiverify/json.h"
#include "report/kiverify/plot.h"

namespace ki {

EvidenceFiles renderEvidence(const Verification& verification, double tolerance) {
  EvidenceFiles files{{"samples.json", rerunSamplesJson(verification)},
                      {"result.json", rerunJson({verification})},
                      {"plot.svg", rerunPlot(verification, tolerance)}};
  if (const auto attestation = rerunAttestation(verification))
    files.emplace_back("attestation.json", *attestation);
  return files;
}

}  // namespace ki
