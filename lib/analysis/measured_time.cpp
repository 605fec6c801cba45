#include "analysis/measured_time.h"

#include <algorithm>
#include <array>

#include "analysis/code.h"

namespace ki {
namespace {

/// The reasons are listed by what they allow, so that one which kiverify gains later ranks nothing.
bool isUndisturbed(const VerificationRecord& verification) {
  const std::string_view reason = verification.reason;
  if (reason.empty()) return verification.reproduces() || verification.refutes();
  // This reason is given both for a miss under other software, and for a card that is set otherwise.
  if (reason == "conditions-differ") return verification.isExcusedMiss;
  constexpr std::array<std::string_view, 5> kOfTheClaim = {"slower", "faster", "undecided", "launch-bound",
                                                           "imprecise-record"};
  return std::ranges::count(kOfTheClaim, reason) > 0;
}

/// kiverify says `unaudited` only of a claim that holds, so a false claim must not get round the audit.
bool escapedAudit(const VerificationRecord& verification) {
  const Run& run = *verification.run();
  return verification.audit != "passed" && !verification.reproduces() && referenceOf(run) &&
         !runsReference(run);
}

}  // namespace

bool condemnsCode(const VerificationRecord& verification) {
  constexpr std::array<std::string_view, 5> kOfTheCode = {"wrong-output", "input-changed", "deferred-work",
                                                          "escaped-work", "clock-mismatch"};
  return verification.audit == "failed" || std::ranges::count(kOfTheCode, verification.reason.view()) > 0;
}

OrObstacle<> checkMeasuredTime(const VerificationRecord& verification) {
  const std::string why = verification.reason.empty() ? "" : fmt::format(" ({})", verification.reason);
  if (verification.audit == "failed") return obstacle("failed the audit{}", why);
  if (!(*verification.measuredNs > 0)) return obstacle("gave no time{}", why);
  if (!isUndisturbed(verification)) return obstacle("gave no time that can be trusted{}", why);
  if (verification.misquotesRun()) return obstacle("is not about this run's value");
  if (escapedAudit(verification)) return obstacle("did not compare its outputs with the reference's");
  return {};
}

}  // namespace ki
