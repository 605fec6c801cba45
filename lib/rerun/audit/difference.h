#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "rerun/job/element_type.h"
#include "rerun/job/workload.h"

namespace ki {

/// How far outputs are from the reference's.
struct OutputErrors {
  double absolute = 0;
  double relative = 0;
  double matchedRatio = 1;

  /// Keeps the worse of each.
  void include(const OutputErrors& other);
};

/// Holds an output to the reference's, a block at a time.
class OutputDifference {
 public:
  /// A dtype that kiverify does not know is compared byte by byte.
  OutputDifference(const TensorSpec& tensor, const Tolerance& tolerance);

  /// `start` is the blocks' place in the output, in bytes.
  void add(uint64_t start, std::string_view found, std::string_view expected);

  OutputErrors errors() const;
  /// Why the output is wrong, in words that follow its name, if it is.
  std::optional<std::string> fault() const;
  /// Whether it has a NaN or an infinity where it must not, which errors() cannot show.
  bool breaksPolicy() const { return forbidden_.has_value(); }
  /// Where the reference itself has a NaN or an infinity that the workload rejects.
  std::optional<std::string> referenceFault() const;

 private:
  struct Element {
    uint64_t index = 0;
    double found = 0;
    double expected = 0;
  };

  double valueAt(const char* bytes) const;
  void addFinite(const Element& element, bool hasOtherBits);
  void addOther(const Element& element);
  std::string describe(const Element& element) const;

  const ElementType& type_;
  std::vector<int64_t> shape_;
  Tolerance tolerance_;
  double absolute_;
  double relative_;
  /// The value of every bit pattern of a narrow type.
  std::vector<double> values_;

  uint64_t count_ = 0;
  uint64_t misses_ = 0;
  OutputErrors errors_;
  long double squaredError_ = 0;
  long double squaredNorm_ = 0;
  Element worst_;
  double worstExcess_;
  /// The first that breaks the policy for NaN or infinity, in the output and in the reference.
  std::optional<Element> forbidden_;
  std::optional<Element> forbiddenInReference_;
};

}  // namespace ki
