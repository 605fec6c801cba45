#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "catalog/catalog.h"
#include "document/obstacle.h"
#include "identity/signers.h"

namespace ki {

/// A verification in one file, and what that file's signature shows.
struct SignedCopy {
  const VerificationRecord* verification = nullptr;
  Origin origin;
  /// Null unless it is trusted.
  const Signer* signer = nullptr;
  /// Why it is not trusted.
  std::string obstacle;
  /// The file has a signature, which does not fit.
  bool isBroken = false;
};

/// Whether a trusted verification bears on its run's standing. An obstacle is the end of "it …".
OrObstacle<> checkFirm(const VerificationRecord& verification);

/// The verifications of a linked catalog, by their runs.
class Reruns {
 public:
  Reruns() = default;
  Reruns(std::vector<SignedCopy> copies, std::shared_ptr<const Signers> signers);

  /// In path order.
  const std::vector<SignedCopy>& copies() const { return copies_; }
  /// Whether anyone could be trusted at all.
  bool hasSigners() const { return signers_ != nullptr; }
  const Signers* signers() const { return signers_.get(); }

  /// One copy of each verification of a run for each party that signed it, or else one that is not trusted.
  /// The newest is first.
  std::vector<const SignedCopy*> of(const Digest& run) const;
  /// The copies that decide a run's standing: each party's newest firm verdict.
  std::vector<const SignedCopy*> counting(const Digest& run) const;
  /// Sets the run's `standing` and `isTimeOnly`.
  void giveStanding(AnyRun& run) const;

 private:
  std::vector<SignedCopy> copies_;
  /// The copies point into it.
  std::shared_ptr<const Signers> signers_;
  std::unordered_map<Digest, std::vector<size_t>> byRun_;
};

/// "reproduced (time only)".
std::string describeStanding(const AnyRun& run);

/// "nightly says not-reproduced (slower, 655 µs) on 2026-09-01".
std::string describeRerun(const SignedCopy& copy);

}  // namespace ki
