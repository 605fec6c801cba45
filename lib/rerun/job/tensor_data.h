#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rerun/job/workload.h"
#include "timer/values.h"

namespace ki {

/// Why kiverify cannot make this tensor, if it cannot. The functions below need one that it can.
std::optional<std::string> tensorObstacle(const TensorSpec& tensor);

/// In elements: the tensor's own, else row-major.
std::vector<int64_t> stridesOf(const TensorSpec& tensor);

/// From the first element to just past the last, gaps between strides included.
uint64_t storageBytes(const TensorSpec& tensor);

/// How a worker draws the tensor's values under a seed. With 0 they are the workload's own. A `width` other
/// than 0 widens floating-point values, unless the workload states their range.
timer::Recipe recipeOf(const TensorSpec& tensor, uint64_t seed, double width = 0);

}  // namespace ki
