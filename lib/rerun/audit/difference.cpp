#include "rerun/audit/difference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/wording.h"

namespace ki {
namespace {

double defaultTolerance(const ElementType& type) {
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

void ValueSummary::add(const Capture& output) {
  forEachBlockOf({&output}, [&](uint64_t /*first*/, std::span<const ValueBlock> blocks) {
    for (const double value : blocks[0].values) {
      if (std::isfinite(value)) {
        squares += static_cast<long double>(value) * value;
        ++finite;
      } else {
        (std::isnan(value) ? hasNan : hasInfinity) = true;
      }
    }
  });
}

double ValueSummary::scale() const {
  return finite == 0 ? 0 : static_cast<double>(std::sqrt(squares / static_cast<long double>(finite)));
}

Limits::Limits(Tolerance workload, const ElementType& type, double scale, bool isUsualDraw)
    : stated(std::move(workload)) {
  if (type.isWhole()) {
    absolute = std::floor(stated.absolute.orElse(0));
    return;
  }
  relative = stated.relative.orElse(defaultTolerance(type));
  absolute = std::max(std::min(stated.absolute.orElse(defaultTolerance(type)), scale / 10),
                      (isUsualDraw ? 1 : 4) * relative * scale);
  if (isUsualDraw) absolute = std::min(absolute, stated.absolute.orElse(absolute));
}

bool isTooLoose(const Tolerance& stated, double scale) {
  const double allowed = stated.absolute.orElse(0) + stated.relative.orElse(0) * scale;
  return stated.ratio <= 0.5 || (scale > 0 && allowed >= scale / 2);
}

void OutputDifference::add(const Capture& found, const Capture& expected, size_t call) {
  const ElementType& type = expected.type();
  shape_ = type.name == expected.spec.dtype ? expected.spec.shape : std::vector<int64_t>();
  isWhole_ = type.isWhole();
  // A double cannot tell all 64-bit integers apart.
  const bool isLong = isWhole_ && type.bytes == 8;
  forEachBlockOf({&found, &expected}, [&](uint64_t first, std::span<const ValueBlock> blocks) {
    const double* left = blocks[0].values.data();
    const double* right = blocks[1].values.data();
    for (size_t at = 0, count = blocks[0].values.size(); at < count; ++at) {
      double distance = std::abs(left[at] - right[at]);
      if (isLong && distance == 0 && blocks[0].bytes.compare(8 * at, 8, blocks[1].bytes, 8 * at, 8) != 0)
        distance = 1;
      if (distance == 0) {
        ++count_;
      } else if (std::isfinite(left[at]) && std::isfinite(right[at])) {
        addFinite({call, first + at, left[at], right[at]}, distance);
      } else {
        addOther({call, first + at, left[at], right[at]});
      }
    }
  });
}

void OutputDifference::addFinite(const Element& element, double distance) {
  const double size = std::abs(element.expected);
  ++count_;
  errors_.absolute = std::max(errors_.absolute, distance);
  if (size > 0) errors_.relative = std::max(errors_.relative, distance / size);
  // Without stated limits this compares with a NaN, and counts nothing.
  statedMisses_ += distance > *limits_.stated.absolute + *limits_.stated.relative * size ? 1 : 0;
  const double excess = distance - (limits_.absolute + limits_.relative * size);
  if (excess <= 0) return;
  ++misses_;
  if (excess <= worstExcess_) return;
  worstExcess_ = excess;
  worst_ = element;
}

void OutputDifference::addOther(const Element& element) {
  const auto [call, index, found, expected] = element;
  const auto policyOf = [&](double value) -> std::string_view {
    if (std::isfinite(value)) return "";
    return std::isnan(value) ? limits_.stated.nanPolicy : limits_.stated.infinityPolicy;
  };
  if (policyOf(expected) == "reject" && !forbiddenInReference_) forbiddenInReference_ = element;
  if (policyOf(found) == "ignore" || policyOf(expected) == "ignore") {
    ignored_ += std::isfinite(expected) ? 1 : 0;
    if (std::isfinite(expected) && worstExcess_ == 0) worst_ = element;
    return;
  }
  ++count_;
  const bool isEqual = found == expected || (std::isnan(found) && std::isnan(expected));
  if (isEqual && policyOf(found) != "reject") return;
  ++misses_;
  if (!forbidden_) forbidden_ = element;
}

OutputErrors OutputDifference::errors() const {
  OutputErrors errors = errors_;
  if (count_ > 0) errors.matchedRatio = static_cast<double>(count_ - misses_) / static_cast<double>(count_);
  return errors;
}

double OutputDifference::statedRatio() const {
  return count_ == 0 ? 1 : static_cast<double>(count_ - statedMisses_) / static_cast<double>(count_);
}

std::string OutputDifference::describe(const Element& element) const {
  std::vector<uint64_t> place(std::max<size_t>(shape_.size(), 1), element.index);
  uint64_t rest = element.index;
  for (size_t axis = shape_.size(); axis-- > 0;) {
    const auto size = static_cast<uint64_t>(std::max<int64_t>(shape_[axis], 1));
    place[axis] = rest % size;
    rest /= size;
  }
  const int digits = isWhole_ ? 19 : 7;
  return fmt::format("[{}]: found {:.{}g}, expected {:.{}g}", fmt::join(place, ", "), element.found, digits,
                     element.expected, digits);
}

std::optional<std::string> OutputDifference::fault() const {
  if (!breaksPolicy() && errors().matchedRatio >= limits_.stated.ratio) return {};
  if (ignored_ > count_) return "is not finite in most of its elements; the first is " + describe(worst_);
  const std::string limits =
      forbidden_ || isWhole_ ? ""
                             : fmt::format(" (atol {:.3g}, rtol {:g})", limits_.absolute, limits_.relative);
  return fmt::format("differs in {} of {}{}; the worst is {}", grouped(misses_),
                     counted(count_, "compared element"), limits, describe(forbidden_.value_or(worst_)));
}

std::optional<std::string> OutputDifference::referenceFault() const {
  if (!forbiddenInReference_) return {};
  return fmt::format("has a value that the workload rejects at {}", describe(*forbiddenInReference_));
}

}  // namespace ki
