#pragma once

#include <span>

#include "authoring/draft.h"

namespace ki {

/// What is known of a run's times, in nanoseconds.
struct Latencies {
  Latencies() = default;
  Latencies(const SampleSummary& summary, double spread);

  /// `statistic` is "mean" or "median".
  Figure primary(std::string_view statistic) const { return statistic == "mean" ? mean : median; }

  Figure count;
  Figure mean;
  Figure median;
  Figure minimum;
  Figure maximum;
  Figure deviation;
};

/// A run's `timing`, in whole nanoseconds. A mean of several samples with a deviation gets its interval.
draft::Timing timingOf(std::string_view statistic, const Latencies& figures,
                       std::optional<draft::Artifact> rawSamples = {});

/// The text of a file of raw samples, with no line end: git could convert one, and so change the digest.
std::string samplesText(std::span<const double> nanoseconds);

/// The name of the check of outputs that a workload, or else a protocol, asks for.
std::string_view comparatorOf(Node workload, Node protocol);

}  // namespace ki
