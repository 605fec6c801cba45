#pragma once

#include <string>
#include <string_view>

#include "document/obstacle.h"

namespace ki {

/// What the words of a column's header say that it holds.
struct Heading {
  explicit Heading(std::string_view header);

  /// "ns", "us", "ms" or "s", or empty if it names none. An obstacle, which follows "it", if these are no
  /// times.
  OrObstacle<std::string_view> unit;
  bool namesTime = false;
  bool namesRate = false;
  /// A size or a setting, such as N or batch.
  bool namesSize = false;
  /// The number of a row, such as trial.
  bool namesCounter = false;
  /// What is read off at each trial besides its time, such as a temperature or a date.
  bool namesReading = false;
};

}  // namespace ki
