#include <unordered_set>

#include "rules/context.h"

namespace ki {
namespace {

void checkVerificationUntrusted(Context& context) {
  const std::vector<SignedCopy>& copies = context.evidence().reruns.copies();
  std::unordered_set<const Record*> settled;
  for (const SignedCopy& copy : copies) {
    if (copy.signer != nullptr) settled.insert(copy.verification);
  }
  for (const Record* verification : context.linted<VerificationRecord>()) context.checked(*verification);
  for (const SignedCopy& copy : copies) {
    if (!context.catalog().isLinted(copy.origin.file) || copy.isBroken ||
        !settled.insert(copy.verification).second)
      continue;
    context.report(copy.origin, "/kind", copy.verification->digest,
                   "this verification has no effect: " + copy.obstacle,
                   "a runner whose key is among the configuration's \"signers\" signs it with: "
                   "ssh-keygen -Y sign -f KEY -n kitools FILE");
  }
}

}  // namespace

extern const Rule kVerificationUntrusted = {
    "verification-untrusted",
    Severity::warning,
    "A verification is not signed by a trusted runner",
    R"(Anyone can write a verification, so it has no effect unless its file has an Ed25519 signature in the
namespace kitools, by a key that the configuration's signers allow at its observedAt. With --base, the base's
signers decide. An unsigned copy of a trusted verification is not reported.)",
    "A pull request adds a verification, and the key that signed it.",
    checkVerificationUntrusted};

}  // namespace ki
