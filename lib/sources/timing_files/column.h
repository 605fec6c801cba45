#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/figure.h"
#include "document/obstacle.h"

namespace ki {

/// A cell without the spaces around it, of whatever width.
std::string_view plainCell(std::string_view cell);

/// The number in a cell, which may have a decimal comma. Column::checkCommas tells whether that is what it
/// is.
Figure numberInCell(std::string_view cell);

/// Whether a cell was meant as a value, if perhaps a bad one, and so is no header.
bool looksLikeValue(std::string_view cell);

/// The numbers of one column of a table, and those of its cells that stand out.
struct Column {
  struct Cell {
    /// Its line, or its place in an array.
    size_t place = 0;
    std::string text;
  };

  /// Takes the cell of the next row, which may be empty.
  void add(size_t place, std::string_view cell);

  /// An obstacle if there are commas that cannot be taken for decimal points.
  OrObstacle<> checkCommas() const;
  bool isWhole() const { return decimals == 0; }

  std::string header;
  std::vector<double> numbers;
  size_t filled = 0;
  /// The most decimals that a number needs, up to 4.
  int decimals = 0;
  // Each is the first of its kind.
  std::optional<Cell> first;
  std::optional<Cell> unlikeFirst;
  std::optional<Cell> notNumber;
  std::optional<Cell> notPositive;
  std::optional<Cell> empty;
  /// An empty cell that a filled one follows.
  bool hasGap = false;

 private:
  std::optional<Cell> withComma_;
  bool hasPoints_ = false;
  bool hasDecimalComma_ = false;
};

}  // namespace ki
