#include "rules/input/problems.h"

namespace ki {
namespace {

void checkUnrecognizedDocument(Context& context) {
  reportProblems(context, InputRule::unrecognizedDocument);
  for (const std::string& path : context.evidence().unreadRecords) {
    context.reportPath(path, {},
                       "this must be a record, but is a submodule, or else no plain file nor a link to one "
                       "among those being checked",
                       "put the record itself here, or list the path under \"exclude\"");
  }
}

}  // namespace

extern const Rule kUnrecognizedDocument = {
    "unrecognized-document",
    Severity::error,
    "A file that must be a record is none of the input forms",
    R"(A file that was named on the command line, or that the configuration lists under records, would
otherwise pass unchecked. So would a stray line among records, manifests inside an unknown wrapper or beside
an export row, or a submodule. A file that a manifest cites as an artifact need not be a record, nor need code
with the digest that an implementation states. Other files that a directory walk meets are skipped and
counted.)",
    "`kilint package.json`",
    checkUnrecognizedDocument};

}  // namespace ki
