#include "rules/input/problems.h"

namespace ki {

extern const Rule kLimitExceeded = {
    "limit-exceeded",
    Severity::error,
    "An input is larger or deeper than the limits allow",
    R"(A manifest or a line of JSON Lines may take 1 MiB, and any other file 64 MiB once decompressed. Values
nest up to 64 levels, and a YAML anchor may be used 99 times, nested uses counted. The registry has the first
and the last of these limits; the others bound the time and memory that a stranger's file can take. For the
same reason, a file is given up after 200,000 faults, and may have 4 KiB of %TAG directives.)",
    "A run holds a million raw samples as measurements.",
    checkInput<InputRule::limitExceeded>};

}  // namespace ki
