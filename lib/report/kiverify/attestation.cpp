#include "report/kiverify/attestation.h"

#include <fmt/format.h>

#include <cmath>

#include "base/unicode.h"
#include "base/version.h"
#include "base/wording.h"
#include "document/json_writer.h"
#include "report/kiverify/json.h"

namespace ki {
namespace {

std::string describeTimes(const RunResult& one) {
  if (!one.judgement.measured) return "";
  return fmt::format(
      " The {} was {} ({} to {}) against the reported {}, over {}, each a fresh process with {}, timed by "
      "CUDA events.",
      one.plan.claim.isMedian ? "median" : "mean", formatTime(*one.judgement.measured),
      formatTime(one.judgement.interval->low), formatTime(one.judgement.interval->high),
      formatTime(one.plan.claim.value), counted(one.measured.rounds.size(), "round"),
      one.plan.job->timing.describe());
}

std::string attestationBody(const RunResult& one) {
  std::string body = fmt::format("kiverify {} reran {} from the source file that it names: {}.{}", version(),
                                 one.plan.run->text(), one.judgement.outcome.message, describeTimes(one));
  if (!one.measured.audit->failed()) body += fmt::format(" Audit: {}.", describeAudit(*one.measured.audit));
  if (!one.plan.software.torch.empty())
    body += fmt::format(" The record's torch was {}.", one.plan.software.torch);
  if (const std::string precision = describePrecision(*one.measured.firstRound()); !precision.empty()) {
    body += fmt::format(" It ran with {}.", precision);
  }
  if (const CalibrationRecord* record = one.measured.calibrationRecord()) {
    body += fmt::format(" Calibration kernels drifted by {:.1f}% at most.", record->drift() * 100);
  }
  for (const std::string& note : one.judgement.notes) body += fmt::format(" Note: {}.", note);
  return body;
}

}  // namespace

std::string describeAudit(const Audit& audit) {
  if (audit.status == Audit::Status::passed) return "passed: " + audit.message;
  return fmt::format("{} ({}): {}", audit.failed() ? "failed" : "outputs were not compared",
                     nameOf(audit.reason), audit.message);
}

std::string describeEnvironment(const Round& round) {
  std::string text = round.observed.device ? round.observed.device->name : "CPU";
  const auto add = [&](std::string_view label, std::string_view value) {
    if (!value.empty()) text += fmt::format(", {}{}", label, value);
  };
  add("driver ", round.observed.device ? round.observed.device->driver : "");
  add("torch ", round.claimed.toolchain.torch);
  add("CUDA ", round.claimed.toolchain.cuda);
  add("", round.claimed.toolchain.compiler);
  return text;
}

std::string describePrecision(const Round& round) {
  const auto& flags = round.claimed.precisionAfter;
  const auto stateOf = [&](const char* newer, const char* older) -> std::string {
    const auto found = flags.contains(older) ? flags.find(older) : flags.find(newer);
    if (found == flags.end()) return "unknown";
    return found->second == "true" || found->second == "tf32" ? "on" : "off";
  };
  if (flags.empty()) return "";
  return fmt::format("TF32 {} for matmul, {} for cuDNN",
                     stateOf("cuda.matmul.fp32_precision", "cuda.matmul.allow_tf32"),
                     stateOf("cudnn.conv.fp32_precision", "cudnn.allow_tf32"));
}

std::optional<std::string> rerunAttestation(const RunResult& result) {
  const Verdict verdict = result.judgement.outcome.verdict;
  if (verdict != Verdict::reproduced && verdict != Verdict::notReproduced) return {};
  JsonWriter json(JsonWriter::Style::indented);
  json.beginObject().key("version").count(kRerunFormatVersion);
  json.key("type").string(verdict == Verdict::reproduced ? "reproduced" : "could_not_reproduce");
  if (result.judgement.measured) json.key("observedNs").number(std::round(*result.judgement.measured));
  json.key("environmentSummary").string(cutToFit(describeEnvironment(*result.measured.firstRound()), 200));
  json.key("body").string(cutToFit(attestationBody(result), 2000));
  return json.finish();
}

}  // namespace ki
