#include "analysis/unstated_cache.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

void checkCacheUnstated(Context& context) {
  for (const StatedComparison& stated : context.shared<StatedComparisons>().resolved) {
    if (stated.document == nullptr) continue;
    context.checked(*stated.document);
    if (auto message = describeUnstatedCache(stated.runs))
      context.report(*stated.document, "/spec/runs", std::move(*message), std::string(kCacheAdvice));
  }
}

}  // namespace

extern const Rule kCacheUnstated = {
    "cache-unstated",
    Severity::warning,
    "Compared imports do not say whether the cache was cold or warm",
    "A kernel whose inputs are still in the L2 cache can take half the time, and most timing files do not "
    "show which it was. The runs stay comparable.",
    "A Comparison sets two lists of samples against each other that were imported without --cache.",
    checkCacheUnstated};

}  // namespace ki
