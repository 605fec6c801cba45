#include "rules/consistency/floors.h"
#include "rules/context.h"
#include "rules/history/evidence.h"

namespace ki {
namespace {

void checkGateChanged(Context& context) {
  const HistoryEvidence* history = context.evidence().history.get();
  if (!context.canCheck(history != nullptr && history->base != nullptr)) return;
  for (const GateChange& change : history->gateChanges) {
    context.reportPath(change.path, std::nullopt,
                       change.isCatalog
                           ? fmt::format("this change {} a file of the {}, whose findings are not reported",
                                         change.verb, change.noun)
                           : fmt::format("this change {} the {}, and was checked as if it did not",
                                         change.verb, change.noun),
                       "have a maintainer review it; it takes effect once it is merged");
  }
  for (const Operation* operation : context.linted<Operation>()) {
    if (!context.shared<Floors>().isRenamed(*operation)) continue;
    context
        .report(
            operation->origin, "/metadata/name", std::nullopt,
            fmt::format("this change renames the operation {}, or a copy of it, and so moves the hardware's "
                        "floor for all of its runs",
                        operation->name),
            "keep the name that it has at the base, or have a maintainer review it")
        .causedByChange = true;
  }
}

}  // namespace

extern const Rule kGateChanged = {
    "gate-changed",
    Severity::warning,
    "With --base: the configuration, or a file that it names, differs from the base's",
    R"(A change must not loosen the gate that judges it. With --base, the configuration, the baseline, the
signers and the table of GPUs are read from the merge base, and this warning draws a reviewer's eye to an
edit. It does so for the configuration's catalog too: the base's copy decides which runs are withdrawn, and a
manifest that is new there is checked if a new run names it. And it does so for a new name that changes how
faster-than-light judges a published operation.)",
    "A pull request adds a run with a wrong interval, and sets ci-mismatch to \"off\".",
    checkGateChanged};

}  // namespace ki
