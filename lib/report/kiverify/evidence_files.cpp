#include "report/kiverify/evidence_files.h"

#include <ctime>

#include "authoring/draft.h"
#include "authoring/submission_writer.h"
#include "base/unicode.h"
#include "base/version.h"
#include "identity/sha256.h"
#include "report/kiverify/attestation.h"
#include "report/kiverify/json.h"
#include "report/kiverify/plot.h"
#include "schema/instant.h"

namespace ki {
namespace {

ManifestRef verificationOf(const RunResult& result, double tolerance, const Device& device,
                           draft::Artifact samples) {
  const auto& [outcome, measuredNs, interval, notes] = result.judgement;
  const std::string now = formatInstant(std::time(nullptr));
  const Round* round = result.measured.firstRound();
  const Toolchain software = round == nullptr ? Toolchain() : round->claimed.toolchain;
  const std::optional<Audit>& audit = result.measured.audit;
  return seal(draft::Verification{
      .metadata =
          draft::titled({result.plan.name.substr(0, 180), now.substr(0, 10)}, "Rerun of " + result.plan.name),
      .run = *result.plan.run,
      .verdict = nameOf(outcome.verdict == Verdict::refused ? Verdict::inconclusive : outcome.verdict),
      .reason = nameOf(outcome.reason),
      .message = cutToFit(outcome.message, 2000),
      .observedAt = now,
      .reportedNs = result.plan.reportedNs,
      .measuredNs = std::round(*measuredNs),
      .intervalNs = interval
                        ? std::optional<Interval>({std::round(interval->low), std::round(interval->high)})
                        : std::nullopt,
      .rawSamples = std::move(samples),
      .rounds = result.measured.rounds.size(),
      .tolerancePercent = std::round(tolerance * 1e8) / 1e6,
      .audit = nameOf(audit ? audit->status : Audit::Status::unavailable),
      .deviceName = device.name,
      .driver = device.driver,
      .isolation = result.measured.isolation.value_or(Isolation()).name(),
      .cudaVersion = cutToFit(software.cuda, 100),
      .frameworkVersion = cutToFit(software.torch, 100),
      .kiverifyVersion = version()});
}

}  // namespace

EvidenceFiles renderEvidence(const RunResult& result, double tolerance, const Device* triedOn) {
  EvidenceFiles files{{"samples.json", rerunSamplesJson(result)},
                      {"result.json", rerunJson({.runs = {result}})}};
  if (!result.measured.rounds.empty()) files["plot.svg"] = rerunPlot(result, tolerance);
  if (const auto attestation = rerunAttestation(result)) files["attestation.json"] = *attestation;
  if (triedOn == nullptr) return files;
  const draft::Artifact samples{"samples.json", sha256(files["samples.json"])};
  files.emplace(kVerificationFile, manifestText(*verificationOf(result, tolerance, *triedOn, samples)));
  return files;
}

EvidenceFiles renderEvidence(const PairResult& pair) {
  return {{"comparison.json", rerunJson({.pairs = {pair}})}};
}

}  // namespace ki
