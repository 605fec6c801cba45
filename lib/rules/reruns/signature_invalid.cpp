#include <set>

#include "rules/context.h"

namespace ki {
namespace {

void checkSignatureInvalid(Context& context) {
  std::set<uint32_t> reported;
  for (const SignedCopy& copy : context.evidence().reruns.copies()) {
    if (!context.catalog().isLinted(copy.origin.file) ||
        !context.canCheck(*copy.verification, copy.isBroken || copy.signer != nullptr) || !copy.isBroken ||
        !reported.insert(copy.origin.file).second)
      continue;
    context.report(copy.origin, "/kind", copy.verification->digest, copy.obstacle,
                   "restore both files as they were signed, or have the runner sign again");
  }
}

}  // namespace

extern const Rule kSignatureInvalid = {
    "signature-invalid",
    Severity::error,
    "The signature of a verification does not fit its file",
    R"(A signature covers the bytes of the file that it is named after, so any edit breaks it, and so does a
move to another file. A .sig that is cut short, oversized or no SSH signature is reported too. The
verification then has no effect. One that verification-untrusted is about counts as skipped.)",
    "The verdict in verification.json is changed after verification.json.sig was made.",
    checkSignatureInvalid};

}  // namespace ki
