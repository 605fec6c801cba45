#include "analysis/standings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/wording.h"

namespace ki {

OrObstacle<> checkFirm(const VerificationRecord& verification) {
  constexpr double kUsualPercent = 5;
  if (!verification.reproduces() && !verification.refutes()) return obstacle("is inconclusive");
  if (verification.run() == nullptr || verification.misquotesRun())
    return obstacle("is not about this run's value");
  const bool failedAudit = verification.audit == "failed";
  if (verification.reproduces() && failedAudit) return obstacle("failed its audit");
  if (verification.reproduces() && verification.tolerancePercent > kUsualPercent)
    return obstacle("allowed over 5%");
  const double missPercent = 100 * std::abs(*verification.measuredNs / verification.reportedNs - 1);
  if (verification.refutes() && !failedAudit && verification.tolerancePercent < kUsualPercent &&
      missPercent <= kUsualPercent)
    return obstacle("allowed under 5%, and the run is within that");
  return {};
}

Reruns::Reruns(std::vector<SignedCopy> copies, std::shared_ptr<const Signers> signers)
    : copies_(std::move(copies)), signers_(std::move(signers)) {
  // Of two verdicts of one instant, the refutation is the newer.
  const auto orderOf = [&](size_t index) {
    const SignedCopy& copy = copies_[index];
    return std::tuple(-copy.verification->observedAt, !copy.verification->refutes(),
                      copy.verification->digest, copy.signer == nullptr ? SIZE_MAX : copy.signer->party);
  };
  for (size_t index = 0; index < copies_.size(); ++index)
    byRun_[copies_[index].verification->runDigest()].push_back(index);
  for (auto& [run, indexes] : byRun_) {
    std::ranges::stable_sort(indexes, [&](size_t a, size_t b) { return orderOf(a) < orderOf(b); });
    const auto repeats = std::unique(indexes.begin(), indexes.end(), [&](size_t kept, size_t next) {
      return copies_[kept].verification == copies_[next].verification &&
             (copies_[next].signer == nullptr || orderOf(kept) == orderOf(next));
    });
    indexes.erase(repeats, indexes.end());
  }
}

std::vector<const SignedCopy*> Reruns::of(const Digest& run) const {
  std::vector<const SignedCopy*> found;
  if (const auto entry = byRun_.find(run); entry != byRun_.end()) {
    for (const size_t index : entry->second) found.push_back(&copies_[index]);
  }
  return found;
}

std::vector<const SignedCopy*> Reruns::counting(const Digest& run) const {
  std::vector<const SignedCopy*> found;
  std::set<size_t> parties;
  for (const SignedCopy* copy : of(run)) {
    if (copy->signer != nullptr && checkFirm(*copy->verification) &&
        parties.insert(copy->signer->party).second)
      found.push_back(copy);
  }
  return found;
}

void Reruns::giveStanding(AnyRun& run) const {
  // A verification that several parties signed counts once.
  std::set<const VerificationRecord*> reproductions;
  bool isRefuted = false;
  for (const SignedCopy* copy : counting(run.digest)) {
    if (copy->verification->reproduces()) reproductions.insert(copy->verification);
    isRefuted = isRefuted || copy->verification->refutes();
  }
  if (isRefuted) {
    run.standing = reproductions.empty() ? Standing::refuted : Standing::disputed;
  } else if (!reproductions.empty()) {
    run.standing = reproductions.size() > 1 ? Standing::replicated : Standing::reproduced;
    run.isTimeOnly =
        std::ranges::none_of(reproductions, [](const auto* one) { return one->audit == "passed"; });
  }
}

std::string describeStanding(const AnyRun& run) {
  return fmt::format("{}{}", nameOf(run.standing), run.isTimeOnly ? " (time only)" : "");
}

std::string describeRerun(const SignedCopy& copy) {
  const VerificationRecord& one = *copy.verification;
  std::vector<std::string> details;
  if (!one.reason.empty()) details.emplace_back(one.reason.view());
  if (one.measuredNs) details.push_back(formatTime(*one.measuredNs));
  if (one.reproduces() && one.audit != "passed") details.emplace_back("only the time was confirmed");
  return fmt::format("{} says {}{} on {:.10}", copy.signer == nullptr ? "someone" : copy.signer->principals,
                     one.verdict, details.empty() ? "" : fmt::format(" ({})", fmt::join(details, ", ")),
                     one.observedAtText.view());
}

}  // namespace ki
