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

/// Writes the four digests of a run.
void writeDigests(JsonWriter& json, const RunManifests& parts);

/// Writes a run's `timing`, in whole nanoseconds. It cites raw samples unless `samplesUri` is empty.
void writeLatencies(JsonWriter& json, std::string_view statistic, const Latencies& figures,
                    std::string_view samplesUri = {}, const Digest& samplesDigest = {});

/// Writes an entry of a run's `measurements`.
void writeMeasurement(JsonWriter& json, std::string_view metric, std::string_view unit,
                      std::string_view statistic, double value);

/// A file of raw samples. It has no line end, which git could convert and so change its digest.
std::string samplesText(std::span<const double> nanoseconds);

/// The name of the check of outputs that a workload, or else a protocol, asks for.
std::string_view comparatorOf(Node workload, Node protocol);

}  // namespace ki
