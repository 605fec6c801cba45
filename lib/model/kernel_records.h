#pragma once

#include <optional>
#include <vector>

#include <array>
#include <cmath>
#include "base/figure.h"
#include "model/record.h"

// The typed records of kernel benchmarks. A field that a manifest leaves out is an empty Symbol or Figure.

namespace ki {

struct Operation : Described {
  static constexpr KindSet kKinds = {Kind::operation};

  struct Axis {
    Symbol name;
    Symbol role;
    Symbol expression;
    Figure value;
    Figure minimum;
    Figure maximum;
  };
  /// An axis, or else a size.
  struct Dimension {
    Symbol axis;
    Figure size;
  };
  struct Argument {
    Symbol name;
    Symbol dtype;
    /// Empty for a scalar.
    std::vector<Dimension> shape;
  };

  Symbol family;
  /// The `uri` of the reference code.
  Symbol referenceUri;
  /// Its digest, as text.
  Symbol referenceDigest;
  /// Sorted by name.
  std::vector<Axis> axes;
  std::vector<Argument> inputs;
  std::vector<Argument> outputs;
};

/// A WorkloadCase, which has one case, or a WorkloadSuite, which has no tensors.
struct Workload : Described {
  static constexpr KindSet kKinds = kWorkloadKinds;

  struct Binding {
    Symbol axis;
    int64_t value = 0;
  };
  struct Case {
    Symbol externalId;
    std::vector<Binding> axes;
  };
  struct Tensor {
    Symbol name;
    Symbol dtype;
    std::vector<int64_t> shape;
  };

  const Operation* operation() const { return target<Operation>(0); }
  const Digest& operationDigest() const { return references[0].digest; }
  bool isSuite() const { return kind == Kind::workloadSuite; }

  std::vector<Case> cases;
  std::vector<Tensor> tensors;
  Digest correctnessKey;
  Symbol comparator;
  Figure maxAbsoluteError;
  Figure maxRelativeError;
  Figure requiredMatchedRatio;
  Symbol aggregationMetric;
  Symbol aggregationStatistic;
};

struct Implementation : Record {
  static constexpr KindSet kKinds = {Kind::implementation};

  const Operation* operation() const { return target<Operation>(0); }
  const Digest& operationDigest() const { return references[0].digest; }

  std::span<const Symbol> architectures;
  std::span<const Symbol> dtypes;
  Symbol commit;
  Symbol fileName;
  Symbol interface;
  /// Its `treeDigest`, as text.
  Symbol tree;
  /// What else decides which code runs: the entry point, and how it is built.
  Symbol variant;
  /// Its `source.contentDigest`.
  std::optional<Digest> code;
  /// The manifest states a content digest or a commit.
  bool hasSource = false;
  /// The manifest states a content digest, a commit, a tree digest or a version.
  bool pinsCode = false;
};

struct Protocol : Described {
  static constexpr KindSet kKinds = {Kind::protocol};

  Symbol primaryStatistic;
  Figure samples;
  Symbol comparator;
  Symbol family;
};

struct Environment : Described {
  static constexpr KindSet kKinds = {Kind::environment};

  Symbol vendor;
  Symbol product;
  Symbol architecture;
  Symbol formFactor;
  Figure count;
};

struct Measurement {
  /// Its value in nanoseconds, if it is a latency in a unit of time.
  Figure latencyNs() const;

  Symbol metric;
  Symbol statistic;
  Symbol unit;
  double value = 0;
  Figure samples;
};

/// What the trusted reruns of a run come to.
enum class Standing : uint8_t { unverified, reproduced, replicated, disputed, refuted };

inline constexpr std::array kStandings = {Standing::unverified, Standing::reproduced, Standing::replicated,
                                          Standing::disputed, Standing::refuted};

constexpr std::string_view nameOf(Standing standing) {
  constexpr std::array kNames = {"unverified", "reproduced", "replicated", "disputed", "refuted"};
  return kNames.at(static_cast<size_t>(standing));
}

/// What benchmark runs and serving runs share.
struct AnyRun : Record {
  static constexpr KindSet kKinds = {Kind::run, Kind::servingRun};

  Symbol status;
  /// From `sourceNative`; an empty source means that the run has none.
  Symbol source;
  Symbol externalId;
  std::span<const Measurement> measurements;
  /// Milliseconds since 1970.
  int64_t observedAt = 0;
  /// As it was written and hashed.
  Symbol observedAtText;
  /// The comparison key, or the serving cohort key, where the manifests that it needs are loaded.
  std::optional<Digest> key;
  Standing standing = Standing::unverified;
  /// The run is reproduced or replicated, but no such rerun compared its outputs with a reference's.
  bool isTimeOnly = false;
  /// The run has an error of a rule that spoils a rank.
  bool isSpoilt = false;
  /// The run claims again what a rerun of another run refuted.
  bool repeatsRefuted = false;
  /// A change adds the run, and its code is neither in the repository nor at a pinned commit.
  bool isCodeAbsent = false;
  /// How it was taken out of the rankings, such as "superseded" or "retracted (REASON)". Null if it was not.
  const char* withdrawn = nullptr;
};

/// Nanoseconds. `low` and `high` are the ends of `confidence95`.
struct Timing {
  Symbol statistic;
  Figure samples;
  Figure median;
  Figure mean;
  Figure p05;
  Figure p95;
  Figure minimum;
  Figure maximum;
  Figure low;
  Figure high;
  Figure mad;
};

struct Run : AnyRun {
  static constexpr KindSet kKinds = {Kind::run};
  enum SlotIndex : uint8_t { kImplementation, kWorkload, kProtocol, kEnvironment };

  struct NativeMetric {
    Symbol name;
    double value = 0;
  };
  struct Primary {
    std::string_view metric;
    std::string_view statistic;
    std::string_view unit;
    double value = 0;
    Figure samples;
  };

  const Implementation* implementation() const { return target<Implementation>(kImplementation); }
  const Workload* workload() const { return target<Workload>(kWorkload); }
  const Protocol* protocol() const { return target<Protocol>(kProtocol); }
  const Environment* environment() const { return target<Environment>(kEnvironment); }

  bool passed() const { return status == "passed"; }
  /// The measurement that the run is ranked by.
  std::optional<Primary> primary() const;
  /// "<metric>:<statistic>:<unit>" of the primary measurement, or "none".
  std::string metricKey() const;
  /// The standard deviation of the latency, in nanoseconds.
  Figure stdNs() const;
  /// The primary measurement in nanoseconds, if it is a time.
  Figure primaryNs() const;
  /// The sample count of the primary measurement, or else of the protocol.
  Figure sampleCount() const;
  /// Whether the primary measurement is a rate, of which more is better.
  bool measuresRate() const;

  /// From `sourceNative`.
  Symbol benchmark;
  /// The machine that the run says it was measured on: in a label, unless its source has a way of its own.
  Symbol host;
  std::optional<Timing> timing;
  std::span<const NativeMetric> nativeMetrics;
  bool hasRawSamples = false;
  /// Empty without a `correctness` block.
  Symbol comparator;
  Figure absoluteError;
  Figure relativeError;
  Figure matchedRatio;
};

struct Comparison : Record {
  static constexpr KindSet kKinds = {Kind::comparison};

  /// Run references.
  std::vector<Symbol> runs;
  std::optional<Symbol> fastest;
  Figure speedup;
};

struct VerificationRecord : Record {
  static constexpr KindSet kKinds = {Kind::verification};

  const Run* run() const { return target<Run>(0); }
  const Digest& runDigest() const { return references[0].digest; }
  bool reproduces() const { return verdict == "reproduced"; }
  bool refutes() const { return verdict == "not-reproduced"; }
  /// Whether its `reportedNs` is not the value of its run, which is loaded.
  bool misquotesRun() const { return !(std::abs(reportedNs - *run()->primaryNs()) <= 0.5); }

  Symbol verdict;
  Symbol reason;
  Symbol audit;
  Symbol device;
  Symbol driver;
  Symbol cudaVersion;
  Symbol frameworkVersion;
  Symbol isolation;
  /// Its message holds the measured time against the claim, and does not blame a card that was held down.
  bool isExcusedMiss = false;
  int64_t observedAt = 0;
  Symbol observedAtText;
  double reportedNs = 0;
  Figure measuredNs;
  Figure lowNs;
  Figure highNs;
  double tolerancePercent = 0;
};

}  // namespace ki
