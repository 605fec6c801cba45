#include "report/kiverify/evidence_files.h"

#include <cmath>
#include "authoring/submission_writer.h"
#include "base/unicode.h"
#include "base/version.h"
#include "identity/sha256.h"
#include "report/kiverify/attestation.h"
#include "report/kiverify/json.h"
#include "report/kiverify/plot.h"
#include "schema/instant.h"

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

void addVerification(EvidenceFiles& files, const Verification& one, double tolerance, const Device& device,
                     std::time_t now) {
  const std::string instant = formatInstant(now);
  const std::string name = one.name.substr(0, 180);
  JsonWriter json = beginManifest(Kind::verification, {name, instant.substr(0, 10)}, "Rerun of " + one.name);
  const Verdict verdict =
      one.outcome.verdict == Verdict::refused ? Verdict::inconclusive : one.outcome.verdict;
  json.key("runDigest").string(one.run->text()).key("verdict").string(nameOf(verdict));
  if (one.outcome.reason != Reason::none) json.key("reason").string(nameOf(one.outcome.reason));
  json.key("message").string(cutToFit(one.outcome.message, 2000));
  json.key("observedAt").string(instant).key("reportedNs").number(one.reportedNs);
  if (one.measuredNs) json.key("measuredNs").number(std::round(*one.measuredNs));
  if (const auto& interval = one.intervalNs)
    json.key("intervalNs")
        .beginArray()
        .number(std::round(interval->low))
        .number(std::round(interval->high))
        .end();
  const auto& [samplesName, samples] = files.front();
  json.key("rawSamples").beginObject().key("uri").string(samplesName);
  json.key("digest").string(sha256(samples).text()).end();
  json.key("rounds")
      .count(one.rounds.size())
      .key("tolerancePercent")
      .number(std::round(tolerance * 1e8) / 1e6);
  json.key("audit").string(nameOf(one.audit ? one.audit->status : Audit::Status::unavailable));
  json.key("device").beginObject().key("name").string(device.name);
  if (const Round* round = one.firstRound();
      round != nullptr && round->device && !round->device->driver.empty())
    json.key("driver").string(round->device->driver);
  json.end().key("kiverifyVersion").string(version());
  files.emplace_back("verification.json", manifestText(*sealManifest(json.finish())));
}

}  // namespace ki
