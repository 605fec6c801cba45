#include "rules/input/problems.h"

namespace ki {

extern const Rule kUnrecognizedDocument = {
    "unrecognized-document",
    Severity::error,
    "A file that must be a record is none of the input forms",
    "A file that was named on the command line, or that the configuration lists under records, would "
    "otherwise pass unchecked. So would a stray line among records, or manifests inside an unknown wrapper. "
    "Other files that a directory walk meets are skipped and counted.",
    "`kilint package.json`",
    checkInput<InputRule::unrecognizedDocument>};

}  // namespace ki
