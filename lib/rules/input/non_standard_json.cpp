#include "rules/input/problems.h"

namespace ki {

extern const Rule kNonStandardJson = {
    "non-standard-json",
    Severity::warning,
    "A JSON file parses only as YAML",
    R"(The registry reads JSON with a YAML parser, so it accepts a trailing comma or a # comment, and kitools
reads the file the same way. Other tools will refuse it.)",
    "`{\"name\": \"rmsnorm\",}`",
    checkInput<InputRule::nonStandardJson>};

}  // namespace ki
