#pragma once

#include <cmath>
#include <limits>

namespace ki {

/// A number that a record may leave out: an optional<double> in half the space.
class Figure {
 public:
  constexpr Figure() = default;
  constexpr Figure(double value) : value_(value) {}

  explicit operator bool() const { return !std::isnan(value_); }
  double operator*() const { return value_; }
  double orElse(double fallback) const { return *this ? value_ : fallback; }
  Figure orElse(Figure fallback) const { return *this ? *this : fallback; }

 private:
  double value_ = std::numeric_limits<double>::quiet_NaN();
};

}  // namespace ki
