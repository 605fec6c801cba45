#include "rules/comparisons/claims.h"

namespace ki {
namespace {

void checkHostUnstated(Context& context) {
  for (const StatedComparison& stated : context.shared<StatedComparisons>().resolved) {
    if (stated.document == nullptr) continue;
    context.checked(*stated.document);
    if (auto message = describeUnstatedHost(stated.runs))
      context.report(*stated.document, "/spec/runs", std::move(*message), "give each run the label host");
  }
}

}  // namespace

extern const Rule kHostUnstated = {
    "host-unstated",
    Severity::warning,
    "One compared run states a host, and another does not",
    "Leaving the label out would otherwise be a way past cross-host-comparison. The runs stay comparable.",
    "A Comparison sets a run with the label host: b200-1 against one with no labels.",
    checkHostUnstated};

}  // namespace ki
