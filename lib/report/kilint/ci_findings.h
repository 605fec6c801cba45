#pragma once

#include <string>
#include <vector>

#include "base/finding.h"

// What the formats for CI services share.

namespace ki {

/// The errors and then the warnings, each in path order: a service that shows only some shows the worst.
std::vector<const Finding*> errorsFirst(const std::vector<Finding>& findings);

/// A finding's message, note and help, each made printable and on a line of its own.
std::string findingBody(const Finding& finding);

}  // namespace ki
