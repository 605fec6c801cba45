#pragma once

#include <string>

#include "gate/init.h"

namespace ki {

/// The files that `--init` wrote, and those that it left, with what they lack.
std::string renderSetup(const Setup& setup);
std::string renderNextSteps(const Setup& setup);

}  // namespace ki
