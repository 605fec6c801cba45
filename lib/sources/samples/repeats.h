#pragma once

#include "sources/samples/table.h"
#include "sources/timing_files/heading.h"

namespace ki::samples {

/// Tells whether the rows of a table are repeated timings of one thing.
class Repeats {
 public:
  explicit Repeats(const Table& table);

  /// An obstacle if another column than `chosen` tells the rows apart, or if `chosen` only numbers or sizes
  /// them.
  OrObstacle<> check(size_t chosen) const;

 private:
  struct Traits {
    Heading heading;
    /// It gives each row a later number.
    bool isCounter = false;
    /// Its numbers go one way, as those of a sweep do and those of timings do not.
    bool isSwept = false;
  };

  bool tellsRowsApart(size_t other, size_t chosen) const;

  const Table& table_;
  std::vector<Traits> traits_;
};

}  // namespace ki::samples
