#pragma once

#include <string_view>

#include "model/kernel_records.h"

namespace ki {

/// A row of data/gpus.tsv: a GPU under the name that its driver gives it, and as an ExecutionEnvironment
/// states it.
struct Gpu {
  std::string_view name;
  std::string_view vendor;
  std::string_view product;
  /// Empty where the product is the whole name.
  std::string_view formFactor;
  std::string_view architecture;
  /// What people call it, separated by semicolons.
  std::string_view otherNames;
  /// The datasheet's dense peaks, or 0 where the table has none.
  double bytesPerSecond = 0;
  double cacheBytes = 0;
  /// Operations a second. A GPU without 4-bit units has its 8-bit peak there.
  double peak16 = 0;
  double peak8 = 0;
  double peak4 = 0;
};

/// Of the rows with figures, that of an environment's form factor, else its product's first, else null.
const Gpu* findGpu(const Environment& environment);

/// The row with exactly this name, or null.
const Gpu* findDevice(std::string_view name);

/// Whether two names differ only in letter case, or in a hyphen for a space.
bool isSameDeviceName(std::string_view left, std::string_view right);

/// The row that a record means, or null. Its product may be a whole name, or end in its form factor.
const Gpu* deviceMeant(std::string_view product, std::string_view formFactor);

/// Whether the table tells variants of a product apart by their form factor.
bool hasVariants(std::string_view product);

}  // namespace ki
