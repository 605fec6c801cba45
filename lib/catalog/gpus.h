#pragma once

#include <string_view>

#include "catalog/kernel_records.h"

namespace ki {

/// A row of data/gpus.tsv: a datasheet's dense peaks.
struct Gpu {
  std::string_view product;
  /// "*" is any form factor that has no row of its own.
  std::string_view formFactor;
  std::string_view vendor;
  std::string_view architecture;
  double bytesPerSecond = 0;
  double cacheBytes = 0;
  /// Operations a second. A GPU without 4-bit units has its 8-bit peak there.
  double peak16 = 0;
  double peak8 = 0;
  double peak4 = 0;
};

/// The row for an environment's product, or null.
const Gpu* findGpu(const Environment& environment);

}  // namespace ki
