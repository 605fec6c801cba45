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

std::string describeTimes(const Verification& one) {
  if (!one.measuredNs) return "";
  return fmt::format(
      " The {} was {} ({} to {}) against the reported {}, over {}, each a fresh process with {}, timed by "
      "CUDA events.",
      one.claim.isMedian ? "median" : "mean", formatTime(*one.measuredNs), formatTime(one.intervalNs->low),
      formatTime(one.intervalNs->high), formatTime(one.claim.value), counted(one.rounds.size(), "round"),
      one.job->timing.describe());
}

std::string attestationBody(const Verification& one) {
  std::string body = fmt::format("kiverify {} reran {} from the source file that it names: {}.{}", version(),
                                 one.run->text(), one.outcome.message, describeTimes(one));
  if (!one.audit->failed()) body += fmt::format(" Audit: {}.", describeAudit(*one.audit));
  if (!one.recordedTorch.empty()) body += fmt::format(" The record's torch was {}.", one.recordedTorch);
  if (const std::string precision = describePrecision(*one.firstRound()); !precision.empty()) {
    body += fmt::format(" It ran with {}.", precision);
  }
  if (one.calibration) {
    body += fmt::format(" Calibration kernels drifted by {:.1f}% at most.", one.calibration->drift() * 100);
  }
  for (const std::string& note : one.notes) body += fmt::format(" Note: {}.", note);
  return body;
}

}  // namespace

std::string describeAudit(const Audit& audit) {
  if (audit.status == Audit::Status::passed) return "passed: " + audit.message;
  return fmt::format("{} ({}): {}", audit.failed() ? "failed" : "outputs were not compared",
                     nameOf(audit.reason), audit.message);
}

std::string describeEnvironment(const Round& round) {
  std::string text = round.device ? round.device->name : "CPU";
  const auto add = [&](std::string_view label, std::string_view value) {
    if (!value.empty()) text += fmt::format(", {}{}", label, value);
  };
  add("driver ", round.device ? round.device->driver : "");
  add("torch ", round.toolchain.torch);
  add("CUDA ", round.toolchain.cuda);
  add("", round.toolchain.compiler);
  return text;
}

std::string describePrecision(const Round& round) {
  const auto& flags = round.precision.after;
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

std::optional<std::string> rerunAttestation(const Verification& verification) {
  const Verdict verdict = verification.outcome.verdict;
  if (verdict != Verdict::reproduced && verdict != Verdict::notReproduced) return {};
  JsonWriter json(JsonWriter::Style::indented);
  json.beginObject().key("version").count(kRerunFormatVersion);
  json.key("type").string(verdict == Verdict::reproduced ? "reproduced" : "could_not_reproduce");
  if (verification.measuredNs) json.key("observedNs").number(std::round(*verification.measuredNs));
  json.key("environmentSummary").string(cutToFit(describeEnvironment(*verification.firstRound()), 200));
  json.key("body").string(cutToFit(attestationBody(verification), 2000));
  return json.finish();
}

}  // namespace ki
