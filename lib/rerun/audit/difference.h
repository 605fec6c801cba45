#pragma once

#include <optional>
#include <string>

#include "rerun/audit/capture.h"

namespace ki {

/// How far outputs are from the reference's.
struct OutputErrors {
  double absolute = 0;
  double relative = 0;
  double matchedRatio = 1;

  /// Keeps the worse of each.
  void include(const OutputErrors& other);
};

/// What values an output holds.
struct ValueSummary {
  long double squares = 0;
  uint64_t finite = 0;
  bool hasNan = false;
  bool hasInfinity = false;

  void add(const Capture& output);
  /// The root mean square of the finite values.
  double scale() const;
};

/// The limits of the first test for one output: an element matches if it is within `absolute`, and `relative`
/// times the reference's size, of the reference's.
struct Limits {
  /// `scale` is the root mean square of the reference's output.
  Limits(Tolerance workload, const ElementType& type, double scale, bool isUsualDraw);

  bool allows(double distance, double expected) const {
    return distance <= absolute + relative * std::abs(expected);
  }

  Tolerance stated;
  double absolute = 0;
  double relative = 0;
};

/// Whether a workload's own limits would pass an output of this scale that is half wrong.
bool isTooLoose(const Tolerance& stated, double scale);

/// The first test: holds an output to the reference's, over one call or several.
class OutputDifference {
 public:
  explicit OutputDifference(Limits limits) : limits_(std::move(limits)) {}

  /// The two have one shape, dtype and view. `call` is the caller's number for them.
  void add(const Capture& found, const Capture& expected, size_t call = 0);

  const Limits& limits() const { return limits_; }
  uint64_t misses() const { return misses_; }
  OutputErrors errors() const;
  /// The share of the elements that are within the workload's limits as it states them. 1 if it states none.
  double statedRatio() const;
  /// Why the output fails, in words that follow its name, if it does.
  std::optional<std::string> fault() const;
  /// The call that fault() speaks of.
  size_t worstCall() const { return forbidden_.value_or(worst_).call; }
  /// Whether it has a NaN or an infinity where it must not, or lacks one. No second test can excuse that.
  bool breaksPolicy() const { return forbidden_ || ignored_ > count_; }
  /// Where the reference itself has a NaN or an infinity that the workload rejects.
  std::optional<std::string> referenceFault() const;

 private:
  struct Element {
    size_t call = 0;
    uint64_t index = 0;
    double found = 0;
    double expected = 0;
  };

  void addFinite(const Element& element, double distance);
  void addOther(const Element& element);
  std::string describe(const Element& element) const;

  Limits limits_;
  std::vector<int64_t> shape_;
  bool isWhole_ = false;
  uint64_t count_ = 0;
  uint64_t misses_ = 0;
  uint64_t statedMisses_ = 0;
  /// Finite elements of the reference that the policy leaves out, since the code's are not finite.
  uint64_t ignored_ = 0;
  OutputErrors errors_;
  Element worst_;
  double worstExcess_ = 0;
  /// The first that breaks the policy for NaN or infinity, in the output and in the reference.
  std::optional<Element> forbidden_;
  std::optional<Element> forbiddenInReference_;
};

}  // namespace ki
