#pragma once

#include <cstdint>
#include <string_view>

namespace ki {

/// A dtype that kiverify can fill and compare.
struct ElementType {
  std::string_view name;
  uint8_t bytes = 0;
  /// Both are 0 for whole numbers.
  uint8_t exponentBits = 0;
  uint8_t fractionBits = 0;
  /// Values beyond these are stored as these.
  double lowest = 0;
  double highest = 0;

  bool isWhole() const { return exponentBits == 0; }
  double decode(uint64_t bits) const;
};

/// Null for any other dtype.
const ElementType* findElementType(std::string_view name);

}  // namespace ki
