#pragma once

#include <algorithm>
#include <cstdint>

namespace ki {

/// The blocks of a tensor's elements that the audit looks at: all of a small tensor, and of a large one every
/// so many, from a start that the code cannot foresee.
struct BlockView {
  static constexpr uint64_t kSampled = 4U << 20U;
  static constexpr uint64_t kAll = uint64_t{1} << 52U;

  uint64_t mostElements = kSampled;
  uint64_t phase = 0;
  uint64_t blockElements = 128U << 10U;

  /// Calls `visit` with the first element and the count of each.
  template <typename Visit>
  void forEachBlock(uint64_t elements, const Visit& visit) const {
    const uint64_t step = std::max<uint64_t>(1, (elements + mostElements - 1) / mostElements);
    for (uint64_t first = phase % step * blockElements; first < elements; first += step * blockElements)
      visit(first, std::min(blockElements, elements - first));
  }
};

}  // namespace ki
