#include "rerun/audit/difference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <cmath>
#include <cstring>
#include "base/wording.h"

namespace ki {
namespace {

const ElementType& typeToCompare(const TensorSpec& tensor) {
  const ElementType* type = findElementType(tensor.dtype);
  return type != nullptr ? *type : *findElementType("uint8");
}

double defaultTolerance(const ElementType& type) {
  if (type.isWhole()) return 0;
  // Two roundings to eight bits can differ by a unit in the last place.
  if (type.bytes == 1) return std::ldexp(1, -type.fractionBits);
  return type.bytes == 2 ? 1e-2 : 1e-4;
}

}  // namespace

void OutputErrors::include(const OutputErrors& other) {
  absolute = std::max(absolute, other.absolute);
  relative = std::max(relative, other.relative);
  matchedRatio = std::min(matchedRatio, other.matchedRatio);
}

OutputDifference::OutputDifference(const TensorSpec& tensor, const Tolerance& tolerance)
    : type_(typeToCompare(tensor)),
      shape_(type_.name == tensor.dtype ? tensor.shape : std::vector<int64_t>()),
      tolerance_(tolerance),
      absolute_(tolerance.absolute.orElse(defaultTolerance(type_))),
      relative_(tolerance.relative.orElse(defaultTolerance(type_))),
      worstExcess_(-INFINITY) {
  if (type_.bytes > 2) return;
  values_.resize(size_t{1} << (8U * type_.bytes));
  for (size_t bits = 0; bits < values_.size(); ++bits) values_[bits] = type_.decode(bits);
}

double OutputDifference::valueAt(const char* bytes) const {
  // Copies of a fixed size become single loads, and this runs for every element of gigabytes.
  const auto load = [&](auto bits) {
    std::memcpy(&bits, bytes, sizeof bits);
    return bits;
  };
  if (type_.bytes == 4) return type_.isWhole() ? type_.decode(load(uint32_t())) : load(float());
  if (type_.bytes == 8) return type_.decode(load(uint64_t()));
  return values_[type_.bytes == 2 ? load(uint16_t()) : load(uint8_t())];
}

void OutputDifference::add(uint64_t start, std::string_view found, std::string_view expected) {
  const bool isLong = type_.isWhole() && type_.bytes == 8;
  uint64_t index = start / type_.bytes;
  for (size_t at = 0; at + type_.bytes <= found.size(); at += type_.bytes, ++index) {
    const Element element{index, valueAt(&found[at]), valueAt(&expected[at])};
    if (std::isfinite(element.found) && std::isfinite(element.expected)) {
      addFinite(element, isLong && found.substr(at, 8) != expected.substr(at, 8));
    } else {
      addOther(element);
    }
  }
}

void OutputDifference::addFinite(const Element& element, bool hasOtherBits) {
  // A double cannot tell all 64-bit integers apart.
  const double distance = std::max(std::abs(element.found - element.expected), hasOtherBits ? 1.0 : 0.0);
  const double size = std::abs(element.expected);
  ++count_;
  squaredNorm_ += static_cast<long double>(size) * size;
  if (distance == 0) return;
  squaredError_ += static_cast<long double>(distance) * distance;
  errors_.absolute = std::max(errors_.absolute, distance);
  if (size > 0) errors_.relative = std::max(errors_.relative, distance / size);
  const double excess = distance - (absolute_ + relative_ * size);
  misses_ += excess > 0 ? 1 : 0;
  if (excess <= worstExcess_) return;
  worstExcess_ = excess;
  worst_ = element;
}

void OutputDifference::addOther(const Element& element) {
  const auto [index, found, expected] = element;
  const auto policyOf = [&](double value) -> std::string_view {
    if (std::isfinite(value)) return "";
    return std::isnan(value) ? tolerance_.nanPolicy : tolerance_.infinityPolicy;
  };
  if (policyOf(expected) == "reject" && !forbiddenInReference_) forbiddenInReference_ = element;
  const bool isEqual = found == expected || (std::isnan(found) && std::isnan(expected));
  if (policyOf(found) == "ignore" || policyOf(expected) == "ignore") {
    // An output of nothing but NaN is still as far from the reference as one of zeros.
    const long double lost = std::isfinite(expected) ? expected : 0;
    squaredNorm_ += lost * lost;
    squaredError_ += lost * lost;
    if (lost != 0 && std::isinf(worstExcess_)) worst_ = element;
    return;
  }
  ++count_;
  if (isEqual && policyOf(found) != "reject") return;
  ++misses_;
  if (!forbidden_) forbidden_ = element;
}

OutputErrors OutputDifference::errors() const {
  OutputErrors errors = errors_;
  if (count_ > 0) errors.matchedRatio = static_cast<double>(count_ - misses_) / static_cast<double>(count_);
  return errors;
}

std::string OutputDifference::describe(const Element& element) const {
  std::vector<uint64_t> place(std::max<size_t>(shape_.size(), 1), element.index);
  uint64_t rest = element.index;
  for (size_t axis = shape_.size(); axis-- > 0;) {
    const auto size = static_cast<uint64_t>(std::max<int64_t>(shape_[axis], 1));
    place[axis] = rest % size;
    rest /= size;
  }
  const int digits = type_.isWhole() ? 19 : 7;
  return fmt::format("[{}]: found {:.{}g}, expected {:.{}g}", fmt::join(place, ", "), element.found, digits,
                     element.expected, digits);
}

std::optional<std::string> OutputDifference::fault() const {
  const std::string share = fmt::format("differs in {} of {}", grouped(static_cast<double>(misses_)),
                                        counted(count_, "compared element"));
  if (forbidden_) return fmt::format("{}; the worst is {}", share, describe(*forbidden_));
  if (errors().matchedRatio < tolerance_.ratio) {
    return fmt::format("{} (atol {:g}, rtol {:g}); the worst is {}", share, absolute_, relative_,
                       describe(worst_));
  }
  if (4 * squaredError_ <= squaredNorm_) return {};
  return fmt::format(
      "is off by {:.3g} in norm, which is over half of the reference's {:.3g}; the worst element is {}",
      static_cast<double>(std::sqrt(squaredError_)), static_cast<double>(std::sqrt(squaredNorm_)),
      describe(worst_));
}

std::optional<std::string> OutputDifference::referenceFault() const {
  if (!forbiddenInReference_) return {};
  return fmt::format("has a value that the workload rejects at {}", describe(*forbiddenInReference_));
}

}  // namespace ki
