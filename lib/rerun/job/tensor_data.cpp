#include "rerun/job/tensor_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>
#include <random>

#include "base/wording.h"
#include "rerun/job/element_type.h"

namespace ki {
namespace {

enum class Distribution : uint8_t { uniform, normal, constant };

struct Generator {
  std::string_view name;
  Distribution distribution;
  std::array<std::string_view, 2> parameters;
  std::array<double, 2> defaults;
};

constexpr std::array<Generator, 6> kGenerators{{
    {"random", Distribution::uniform, {"low", "high"}, {0, 1}},
    {"uniform", Distribution::uniform, {"low", "high"}, {0, 1}},
    {"normal", Distribution::normal, {"mean", "std"}, {0, 1}},
    {"constant", Distribution::constant, {"value"}, {0}},
    {"zeros", Distribution::constant, {}, {0}},
    {"ones", Distribution::constant, {}, {1}},
}};

const Generator* findGenerator(std::string_view name) {
  const auto* const found = std::find_if(kGenerators.begin(), kGenerators.end(),
                                         [&](const Generator& generator) { return generator.name == name; });
  return found == kGenerators.end() ? nullptr : found;
}

/// The registry writes `stddev`.
std::string_view parameterMeant(std::string_view name) {
  return name == "stddev" || name == "stdev" ? "std" : name;
}

/// As a double, which cannot overflow.
double storageElements(const TensorSpec& tensor) {
  double dense = 1;
  double span = 1;
  for (size_t i = 0; i < tensor.shape.size(); ++i) {
    if (tensor.shape[i] == 0) return 0;
    const auto size = static_cast<double>(tensor.shape[i]);
    dense *= size;
    if (!tensor.strides.empty()) span += (size - 1) * static_cast<double>(tensor.strides[i]);
  }
  return tensor.strides.empty() ? dense : span;
}

}  // namespace

std::optional<std::string> tensorObstacle(const TensorSpec& tensor) {
  if (findElementType(tensor.dtype) == nullptr) return "its dtype is " + quote(tensor.dtype);
  const Generator* generator = findGenerator(tensor.generator);
  if (generator == nullptr) return "its generator is " + quote(tensor.generator);
  std::map<std::string_view, double> given;
  for (const auto& [name, value] : tensor.parameters) {
    const std::string_view meant = parameterMeant(name);
    if (std::ranges::count(generator->parameters, meant) == 0) {
      return fmt::format("the generator {} has no parameter {}", generator->name, quote(name));
    }
    if (given.emplace(meant, value).first->second != value)
      return fmt::format("it states two values for {}", meant);
  }
  if ((!tensor.strides.empty() && tensor.strides.size() != tensor.shape.size()) ||
      std::any_of(tensor.strides.begin(), tensor.strides.end(), [](int64_t step) { return step < 0; })) {
    return "it needs one stride for each dimension, and none negative";
  }
  if (storageElements(tensor) > 0x1p48) return "it is larger than any device's memory";
  return {};
}

std::vector<int64_t> stridesOf(const TensorSpec& tensor) {
  if (!tensor.strides.empty()) return tensor.strides;
  std::vector<int64_t> strides(tensor.shape.size(), 1);
  if (storageElements(tensor) == 0) return strides;
  for (size_t i = strides.size(); i > 1; --i) strides[i - 2] = strides[i - 1] * tensor.shape[i - 1];
  return strides;
}

uint64_t storageBytes(const TensorSpec& tensor) {
  return static_cast<uint64_t>(storageElements(tensor)) * findElementType(tensor.dtype)->bytes;
}

timer::Recipe recipeOf(const TensorSpec& tensor, uint64_t seed, double width) {
  const ElementType& type = *findElementType(tensor.dtype);
  const Generator& generator = *findGenerator(tensor.generator);
  std::array<double, 2> parameters = generator.defaults;
  if (generator.distribution == Distribution::uniform && type.isWhole())
    parameters[1] = 2;  // [0, 1) is all 0.
  for (const auto& [name, value] : tensor.parameters)
    parameters[parameterMeant(name) == generator.parameters[0] ? 0 : 1] = value;
  // Tensors that the workload gives one seed keep equal values. The standard fixes seed_seq's algorithm.
  const std::string own = tensor.seed ? std::to_string(*tensor.seed) : "name " + tensor.name;
  const std::string key = fmt::format("{} {}", own, seed);
  std::array<uint32_t, 2> words{};
  std::seed_seq(key.begin(), key.end()).generate(words.begin(), words.end());
  const bool isFree = generator.distribution == Distribution::normal ||
                      (generator.distribution == Distribution::uniform && tensor.parameters.empty());
  return {.elements = storageElements(tensor),
          .bytes = static_cast<double>(type.bytes),
          .exponentBits = static_cast<double>(type.exponentBits),
          .fractionBits = static_cast<double>(type.fractionBits),
          .lowest = type.lowest,
          .highest = type.highest,
          .seed = words[0] * 0x1p20 + words[1] % (1U << 20U),
          .isNormal = generator.distribution == Distribution::normal ? 1.0 : 0.0,
          .first = parameters[0],
          .second = parameters[generator.distribution == Distribution::constant ? 0 : 1],
          .width = isFree && !type.isWhole() ? width : 0};
}

}  // namespace ki
