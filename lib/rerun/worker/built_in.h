#pragma once

#include <functional>
#include <string_view>

#include "timer/clock.h"

namespace ki {

/// A call of one of the self-test's or the calibration's kernels. `amount` is the nanoseconds of a spin, or
/// the bytes of a copy.
std::function<void()> builtInCall(timer::DeviceClock& clock, CUstream stream, std::string_view name,
                                  unsigned long long amount);

}  // namespace ki
