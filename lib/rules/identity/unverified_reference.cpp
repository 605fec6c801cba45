#include "rules/identity/references.h"

namespace ki {
namespace {

void checkUnverifiedReference(Context& context) {
  context.checked(context.shared<References>().total);
  reportMissing(context, BrokenReference::Cause::unverified,
                "pass --catalog with the files that hold it, or with the registry's export");
}

}  // namespace

extern const Rule kUnverifiedReference = {
    "unverified-reference",
    Severity::warning,
    "A file checked alone names a manifest that it does not hold",
    R"(This takes the place of unresolved-reference where there was nowhere to look: no catalog, --tracked or
--base was given, the document holds no manifest of that kind, and it is a saved page, an API response, or a
file (not JSON Lines) that was named or piped in. The reference may be right, but nothing has shown that it
is.)",
    "`kilint page.txt`: a run's page shows neither its workload nor its implementation.",
    checkUnverifiedReference};

}  // namespace ki
