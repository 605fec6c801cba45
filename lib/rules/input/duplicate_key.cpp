#include "rules/input/problems.h"

namespace ki {

extern const Rule kDuplicateKey = {
    "duplicate-key",
    Severity::error,
    "An object has the same key twice",
    R"(Some readers keep the first value and some the last, so a reviewer and a program can see different
records. The registry refuses such a file. The finding shows both places.)",
    "`\"mean\": 1600000, \"mean\": 900000`",
    checkInput<InputRule::duplicateKey>};

}  // namespace ki
