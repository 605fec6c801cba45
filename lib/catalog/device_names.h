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
  /// What people call it, separated by semicolons.
  std::string_view otherNames;
};

/// The row of data/device-names.tsv with exactly this name, or null.
const NamedDevice* findDevice(std::string_view name);

/// Whether two names differ only in letter case, or in a hyphen for a space.
bool isSameDeviceName(std::string_view left, std::string_view right);

/// The row that a record means, or null. Its product may be a whole name, or end in its form factor.
const NamedDevice* deviceMeant(std::string_view product, std::string_view formFactor);

/// Whether the table tells variants of a product apart by their form factor.
bool hasVariants(std::string_view product);

}  // namespace ki
