#pragma once

#include <string>

#include "fix/fix.h"

namespace ki {

/// A line for each value that was changed, and their count.
std::string renderFixesMade(const FixResult& fixes);

/// A line for each value that had to be left, with the reason.
std::string renderFixesLeft(const FixResult& fixes);

/// A unified diff, in path order, that `git apply` and `patch -p1` take. Unless `exact`, its lines are made
/// printable, for a terminal or a log.
std::string renderPatch(const FixResult& fixes, bool exact);

}  // namespace ki
