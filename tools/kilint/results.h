#pragma once

#include <string_view>

#include "kilint/flags.h"
#include "lint/repository/gate.h"

namespace ki {

/// Writes to `--output`, or else to standard output.
void writeResults(const Flags& flags, std::string_view text);

/// Writes a lint's results in the chosen format. `preface` is text about what was done first: it leads text
/// output, and goes to standard error with any other format.
void reportResults(const CommandLine& command, const Flags& flags, const GateResult& result,
                   const std::string& preface);

}  // namespace ki
