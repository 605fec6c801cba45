#include "rules/input/problems.h"

namespace ki {

extern const Rule kMultipleDocuments = {
    "multiple-documents",
    Severity::error,
    "A YAML file holds several documents",
    "The registry reads one document a file, and refuses more. Each document is still checked.",
    "Two manifests are separated by `---`.",
    checkInput<InputRule::multipleDocuments>};

}  // namespace ki
