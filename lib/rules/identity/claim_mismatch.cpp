#include "base/wording.h"
#include "document/pointer.h"
#include "rules/context.h"

namespace ki {
namespace {

/// The part of a run's key that an export has a column for, and that needs the run's workload.
std::optional<std::string> partOfKey(const Record& run) {
  if (const auto* kernel = run.as<Run>(); kernel != nullptr && kernel->workload() != nullptr)
    return kernel->workload()->correctnessKey.text();
  if (const auto* serving = run.as<ServingRun>(); serving != nullptr && serving->workload() != nullptr)
    return serving->protocolKey();
  return {};
}

void checkClaimMismatch(Context& context) {
  constexpr const char* kHelp = "the manifest is what counts: get the record from the registry again";
  const Contents& contents = context.contents();
  context.checked(contents.claims.values);
  context.skipped(contents.claims.missingValues);
  for (const FalseClaim& claim : contents.falseClaims) {
    if (!claim.isDigest) context.report(claim.place, claim.subject, claim.message, kHelp);
  }
  for (const KeyClaim& claim : contents.keyClaims) {
    if (claim.key == KeyClaim::Key::comparison) continue;
    const Record& run = *context.catalog().find(claim.run);
    const auto actual = partOfKey(run);
    if (!context.canCheck(run, actual.has_value()) || claim.claimed == *actual) continue;
    context.report(context.catalog().placeOf(claim.origin), claim.run,
                   fmt::format("{} is {}, but the manifests give {}", dottedPath(claim.origin.pointer),
                               quote(claim.claimed), *actual),
                   kHelp);
  }
  for (const VerificationRecord* verification : context.linted<VerificationRecord>()) {
    const Run* run = verification->run();
    if (!context.canCheck(*verification, run != nullptr) || !verification->misquotesRun()) continue;
    context.report(
        *verification, "/spec/reportedNs",
        fmt::format("reportedNs is {}, but the run {} states {}", grouped(verification->reportedNs),
                    run->name, run->primaryNs() ? grouped(*run->primaryNs()) : "no time"),
        "rerun it with kiverify, which writes the verification");
  }
}

}  // namespace

extern const Rule kClaimMismatch = {
    "claim-mismatch",
    Severity::error,
    "A stored or displayed value differs from its manifest",
    R"(People read a page's headline and sort by an export's columns, and no digest covers either. The rule
compares the columns of an export row and the fields of an API response that repeat the manifest, and a page's
headline value and ± to the digits shown. It also compares a verification's reportedNs with its run.)",
    "A page's headline reads 9.9ms, and the manifest below it has a mean of 10900000 ns.",
    checkClaimMismatch,
    {.verifies = RuleTraits::Verifies::claims}};

}  // namespace ki
