#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rerun/measure/workload.h"

namespace ki {

/// Why kiverify cannot make this tensor, if it cannot. The functions below need one that it can.
std::optional<std::string> tensorObstacle(const TensorSpec& tensor);

/// In elements: the tensor's own, else row-major.
std::vector<int64_t> stridesOf(const TensorSpec& tensor);

/// From the first element to just past the last, gaps between strides included.
uint64_t storageBytes(const TensorSpec& tensor);

/// The same tensor with the values of an audit's seed. With 0 they are the workload's own.
TensorSpec reseeded(TensorSpec tensor, uint64_t seed);

/// Passes the first `bytes` of the tensor's endless run of values to `consume`, a block at a time. One tensor
/// always gives the same bytes.
void generateTensor(const TensorSpec& tensor, uint64_t bytes,
                    const std::function<void(std::string_view)>& consume);

}  // namespace ki
