#include "rules/input/problems.h"

namespace ki {

extern const Rule kSchema = {
    "schema",
    Severity::error,
    "A manifest or its wrapper breaks the format",
    R"(The registry refuses it, and it has no digest, so no other rule can check it. Every violation is
reported: unknown and missing fields, types, ranges, lengths, durations, URLs and dates. `kilint
--print-schema KIND` prints the JSON Schema.)",
    "`cudaToolkit: 13.1` in YAML is a number, and the field takes a string.",
    checkInput<InputRule::schema>};

}  // namespace ki
