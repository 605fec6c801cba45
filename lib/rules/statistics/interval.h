#pragma once

#include <string_view>

#include "model/precision.h"

namespace ki {

constexpr std::string_view kIntervalField = "/spec/timing/latencyNs/confidence95";

}  // namespace ki
