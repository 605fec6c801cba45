#include "rules/context.h"

namespace ki {
namespace {

void checkRegistryWouldRefuse(Context& context) {
  context.checked(context.contents().documents);
  for (const Refusal& refusal : context.contents().refusals)
    context.report(refusal.place, refusal.subject, refusal.message, refusal.help);
}

}  // namespace

extern const Rule kRegistryWouldRefuse = {
    "registry-would-refuse",
    Severity::warning,
    "A valid submission or bench record cannot be published as it is",
    R"(The registry takes at most 262,144 bytes at once. It also hashes a bench record before it turns
durations into nanoseconds and sorts sets, so such a record must already be written that way; kiimport
bench-record makes a submission that is.)",
    "A bench record has warmupDuration: 200 ms.",
    checkRegistryWouldRefuse};

}  // namespace ki
