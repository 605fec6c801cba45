#include "rerun/job/element_type.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>

#include "base/number.h"

namespace ki {
namespace {

constexpr std::array<ElementType, 13> kElementTypes{{
    {"fp64", 8, 11, 52, -DBL_MAX, DBL_MAX},
    {"fp32", 4, 8, 23, -FLT_MAX, FLT_MAX},
    {"fp16", 2, 5, 10, -65504, 65504},
    {"bf16", 2, 8, 7, -0x1.FEp127, 0x1.FEp127},
    {"fp8_e4m3", 1, 4, 3, -448, 448},
    {"fp8_e5m2", 1, 5, 2, -57344, 57344},
    {"int64", 8, 0, 0, -kMaxSafeInteger, kMaxSafeInteger},
    {"int32", 4, 0, 0, INT32_MIN, INT32_MAX},
    {"int16", 2, 0, 0, INT16_MIN, INT16_MAX},
    {"int8", 1, 0, 0, INT8_MIN, INT8_MAX},
    {"uint32", 4, 0, 0, 0, UINT32_MAX},
    {"uint8", 1, 0, 0, 0, UINT8_MAX},
    {"bool", 1, 0, 0, 0, 1},
}};

}  // namespace

double ElementType::decode(uint64_t bits) const {
  if (isWhole()) {
    const unsigned unused = 64U - 8U * bytes;
    return lowest < 0 ? static_cast<double>(static_cast<int64_t>(bits << unused) >> unused)
                      : static_cast<double>(bits);
  }
  if (bytes == sizeof(double)) return std::bit_cast<double>(bits);
  if (bytes == sizeof(float)) return std::bit_cast<float>(static_cast<uint32_t>(bits));
  const uint64_t unit = uint64_t{1} << fractionBits;
  const auto field = static_cast<int>((bits >> fractionBits) & ((1U << exponentBits) - 1));
  const int exponent = std::max(field, 1) + 1 - (1 << (exponentBits - 1)) - fractionBits;
  double size = std::ldexp(static_cast<double>(bits % unit + (field == 0 ? 0 : unit)), exponent);
  // fp8_e4m3 has no infinity: its only pattern beyond the highest value has every bit set.
  if (size > highest) size = bits % unit == 0 ? INFINITY : NAN;
  return ((bits >> (exponentBits + fractionBits)) & 1U) != 0 ? -size : size;
}

const ElementType* findElementType(std::string_view name) {
  const auto* const found = std::find_if(kElementTypes.begin(), kElementTypes.end(),
                                         [&](const ElementType& type) { return type.name == name; });
  return found == kElementTypes.end() ? nullptr : found;
}

}  // namespace ki
