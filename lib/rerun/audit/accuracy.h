#pragma once

#include "rerun/audit/difference.h"

namespace ki {

/// One output of each of some calls.
using OutputSeries = std::vector<const Capture*>;

/// How far two series are apart, in the elements that are finite in both.
struct Distance {
  Distance(const OutputSeries& left, const OutputSeries& right);

  double rms = 0;
  double largest = 0;
  uint64_t differing = 0;
  uint64_t elements = 0;
};

/// The second test: whether an output that failed the first is about as near the exact result as the
/// reference's own results are.
class AccuracyTest {
 public:
  /// `exact` may be `expected` itself. `first` is the first test of `found` against `expected`.
  AccuracyTest(const OutputSeries& found, OutputSeries expected, OutputSeries exact,
               const OutputDifference& first);

  /// Adds a result of the reference on perturbed inputs.
  void addPeer(const OutputSeries& peer);
  bool passes() const;
  /// Whether the reference's results scatter so widely that an output of zeros, or any whole numbers, would
  /// pass.
  bool isBlind() const;
  /// How the errors compare, as a clause of a message.
  std::string describe() const;

 private:
  OutputSeries expected_;
  OutputSeries exact_;
  bool isWhole_;
  uint64_t misses_;
  double scale_ = 0;
  double rms_;
  /// Among the elements that missed.
  double largest_ = 0;
  /// The worst of the peers, in each figure.
  Distance peers_;
};

}  // namespace ki
