#pragma once

#include <string_view>

namespace ki {

/// A GPU under the name that its driver gives it, and as an ExecutionEnvironment states it.
struct NamedDevice {
  std::string_view name;
  std::string_view vendor;
  std::string_view product;
  /// Empty where the product is the whole name.
  std::string_view formFactor;
  std::string_view architecture;
};

/// The row of data/device-names.tsv with exactly this name, or null.
const NamedDevice* findDevice(std::string_view name);

/// Whether the table tells variants of a product apart by their form factor.
bool hasVariants(std::string_view product);

}  // namespace ki
