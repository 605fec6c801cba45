#pragma once

#include <algorithm>
#include <cstdint>

namespace ki {

/// The blocks of a tensor's bytes that the audit looks at: all of a small tensor, and of a large one every
/// so many, from a start that the code cannot foresee.
struct BlockView {
  static constexpr uint64_t kBlockBytes = 256U << 10U;
  static constexpr uint64_t kSampledBytes = 64U << 20U;
  static constexpr uint64_t kAllBytes = uint64_t{1} << 52U;

  uint64_t mostBytes = kSampledBytes;
  uint64_t phase = 0;

  /// Calls `visit` with the start and the length of each.
  template <typename Visit>
  void forEachBlock(uint64_t totalBytes, const Visit& visit) const {
    const uint64_t step = std::max<uint64_t>(1, (totalBytes + mostBytes - 1) / mostBytes);
    for (uint64_t start = phase % step * kBlockBytes; start < totalBytes; start += step * kBlockBytes) {
      visit(start, std::min(kBlockBytes, totalBytes - start));
    }
  }
};

}  // namespace ki
