/// Draws a tensor's values. The device and the host compile this same code, so a reference on the CPU gets
/// the inputs that a kernel got.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#ifdef __CUDACC__
#define KI_ANYWHERE __host__ __device__ inline
#else
#define KI_ANYWHERE inline
#endif

namespace ki::timer {

/// All of its fields are doubles, so that a worker can pass it on as a list of numbers.
struct Recipe {
  double elements = 0;
  /// The size of an element. A whole number has no exponent bits. Values are clamped to the range.
  double bytes = 0;
  double exponentBits = 0;
  double fractionBits = 0;
  double lowest = 0;
  double highest = 0;
  double seed = 0;
  /// The values are normal with the mean `first` and the deviation `second`, or else uniform between the two.
  double isNormal = 0;
  double first = 0;
  double second = 0;
  /// Unless 0, the values are those of a wide draw, times this.
  double width = 0;
};

/// A number from 0 up to 1, from the finaliser of SplitMix64.
KI_ANYWHERE double unitAt(uint64_t stream, uint64_t index) {
  uint64_t bits = stream * 0xD1342543DE82EF95ULL + (index + 1) * 0x9E3779B97F4A7C15ULL;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) / 9007199254740992.0;
}

KI_ANYWHERE double valueAt(const Recipe& recipe, uint64_t index) {
  const auto seed = static_cast<uint64_t>(recipe.seed);
  const double unit = unitAt(seed, 2 * index);
  if (recipe.isNormal == 0 && recipe.width == 0)
    return recipe.first == recipe.second ? recipe.first : recipe.first * (1 - unit) + recipe.second * unit;
  const double normal = sqrt(-2 * log(1 - unit)) * cos(6.283185307179586 * unitAt(seed, 2 * index + 1));
  const double value = recipe.isNormal == 0 ? normal : recipe.first + recipe.second * normal;
  if (recipe.width == 0) return value;
  // Each sixteenth of the tensor has a factor of its own.
  const uint64_t part = 16 * index / static_cast<uint64_t>(recipe.elements);
  return value * recipe.width * (0.25 + 1.25 * unitAt(seed + 1, part));
}

/// The bits of the nearest value, ties to even. A whole type rounds down.
KI_ANYWHERE uint64_t encode(const Recipe& type, double value) {
  value = value < type.lowest ? type.lowest : value > type.highest ? type.highest : value;
  if (type.exponentBits == 0) return static_cast<uint64_t>(static_cast<int64_t>(floor(value)));
  uint64_t bits = 0;
  if (type.bytes >= 4) {
    const auto single = static_cast<float>(value);
    type.bytes == 4 ? memcpy(&bits, &single, sizeof single) : memcpy(&bits, &value, sizeof value);
    return bits;
  }
  // Counting in steps of the last place makes subnormals, and a carry into the exponent, come out right.
  const auto exponentBits = static_cast<int>(type.exponentBits);
  const auto fractionBits = static_cast<int>(type.fractionBits);
  const int least = 2 - (1 << (exponentBits - 1));
  const int exponent = value == 0 || ilogb(value) < least ? least : ilogb(value);
  bits = static_cast<uint64_t>(nearbyint(ldexp(fabs(value), fractionBits - exponent)));
  const uint64_t sign = value < 0 ? uint64_t{1} << (exponentBits + fractionBits) : 0;
  return sign | ((static_cast<uint64_t>(exponent - least) << fractionBits) + bits);
}

/// Writes every `step`th element from `first` on.
KI_ANYWHERE void drawElements(void* tensor, const Recipe& recipe, uint64_t first, uint64_t step) {
  for (uint64_t index = first; index < static_cast<uint64_t>(recipe.elements); index += step) {
    const uint64_t bits = encode(recipe, valueAt(recipe, index));
    if (recipe.bytes == 8) static_cast<uint64_t*>(tensor)[index] = bits;
    if (recipe.bytes == 4) static_cast<uint32_t*>(tensor)[index] = static_cast<uint32_t>(bits);
    if (recipe.bytes == 2) static_cast<uint16_t*>(tensor)[index] = static_cast<uint16_t>(bits);
    if (recipe.bytes == 1) static_cast<uint8_t*>(tensor)[index] = static_cast<uint8_t>(bits);
  }
}

}  // namespace ki::timer
