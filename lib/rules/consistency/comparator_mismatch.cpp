#include <unordered_set>

#include "rules/context.h"

namespace ki {
namespace {

void checkComparatorMismatch(Context& context) {
  std::unordered_set<const Protocol*> reported;
  for (const Run* run : context.linted<Run>()) {
    const Protocol* protocol = run->protocol();
    const Workload* workload = run->workload();
    if (!context.canCheck(*run, protocol != nullptr && workload != nullptr && !protocol->comparator.empty()))
      continue;
    if (protocol->comparator == workload->comparator || !reported.insert(protocol).second) continue;
    const Catalog& catalog = context.catalog();
    context.report(
        protocol->linted ? catalog.placeOf(protocol->origin, "/spec/correctness/comparator")
                         : catalog.placeOf(run->origin, "/spec/protocolDigest"),
        protocol->digest,
        fmt::format("the protocol {} checks outputs with {}, but the workload {}, run under it, asks for {}",
                    protocol->name, protocol->comparator, workload->name, workload->comparator),
        "use one name for one check, or a protocol that makes the workload's");
  }
}

}  // namespace

extern const Rule kComparatorMismatch = {
    "comparator-mismatch",
    Severity::warning,
    "A protocol's comparator is not that of a workload run under it",
    "Then passed does not mean that the workload's own check was made. Each protocol is reported once.",
    "The workload asks for allclose, and the protocol's comparator is cosine_similarity.",
    checkComparatorMismatch};

}  // namespace ki
