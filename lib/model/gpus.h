#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "model/vocabulary.h"

namespace ki {

/// A datasheet's dense peaks.
struct GpuPeaks {
  /// Takes the better of each figure.
  void widen(const GpuPeaks& other);

  double bytesPerSecond = 0;
  double cacheBytes = 0;
  /// Operations a second. A GPU without units for a narrow type has the peak of the next wider one there.
  double peak16 = 0;
  double peak8 = 0;
  double peak4 = 0;
};

/// A row of the table: a GPU under the name that its driver gives it, and as an environment states it.
struct Gpu {
  std::string name;
  std::string vendor;
  std::string architecture;
  std::string product;
  /// Empty where the product is the whole name.
  std::string formFactor;
  /// The name and what else people call it, each as the vocabulary reads it.
  std::vector<GpuName> spellings;
  GpuPeaks peaks;
};

/// The rows of data/gpus.tsv, and those that a user adds.
class GpuTable {
 public:
  static const std::shared_ptr<const GpuTable>& builtIn();
  /// These rows and those of a user's file. A malformed file is an Error. A row for a card that is
  /// built in is left out, and gets a line in `notes`.
  std::shared_ptr<const GpuTable> extended(std::string_view path, std::string_view text,
                                           std::vector<std::string>& notes) const;

  /// The row with exactly this name, or null.
  const Gpu* named(std::string_view name) const;
  /// The rows that a product may be: those of its model that have the most of its variant's words.
  std::vector<const Gpu*> candidates(std::string_view product, std::string_view formFactor) const;
  /// The one card that a product and form factor can mean, or null.
  const Gpu* meant(std::string_view product, std::string_view formFactor) const;
  /// Whether environments of this product tell its variants apart by their form factor.
  bool hasVariants(std::string_view product) const;
  /// The best of each column.
  GpuPeaks best() const;

 private:
  /// The built-in rows come first. Reading them takes longer than checking a record, so it waits for this
  /// call.
  const std::vector<Gpu>& rows() const;

  /// Empty unless a user has added a row.
  std::vector<Gpu> extendedRows_;
};

/// How a message about a card that the table lacks ends.
constexpr std::string_view kAddGpuAdvice = "add it with `gpus: FILE` in the configuration, or --gpus FILE";

/// Whether two names differ only in letter case, or in a hyphen for a space.
bool isSameDeviceName(std::string_view left, std::string_view right);

}  // namespace ki
