#pragma once

#include <map>
#include <optional>
#include <set>
#include <variant>

#include "authoring/submission.h"
#include "model/statistics.h"

// The manifests that kitools makes, as plain values. seal() validates one and takes its digest. A field that
// the schema does not require is left out if it is empty; schemas/ says what each one means.

namespace ki::draft {

/// A string that any kind of text converts to, so that an initialiser needs no cast.
struct Text : std::string {
  Text() = default;
  template <std::convertible_to<std::string_view> Other>
  Text(const Other& text) : std::string(std::string_view(text)) {}
};

/// Numbers by name, in the order in which they are written.
using Figures = std::vector<std::pair<Text, Figure>>;

struct Metadata {
  Text name;
  std::optional<Text> title;
  Text description;
  std::map<Text, Text> labels;
  /// Ends the name with the start of the digest, so that no other manifest has it, even as a slug.
  bool digestInName = false;
};

/// Metadata from any text: the parts become one valid name, and the title is cut to fit.
Metadata titled(const std::vector<std::string_view>& nameParts, std::string_view title,
                std::map<Text, Text> labels = {});
/// The same metadata with `digestInName`.
Metadata unique(Metadata metadata);

struct Artifact {
  Text uri;
  Digest digest;
};

struct Project {
  Metadata metadata;
  Text name;
  Text kind = "individual";
  Text repository;
  Text hostKind;
  Text hostId;
};

struct Axis {
  Text name;
  Text role = "variable";
  std::optional<Figure> value;
  std::optional<Text> expression;
};

/// A size, or the name of an axis.
using Extent = std::variant<int64_t, Text>;

/// An input or an output of an operation. Without a shape it is a scalar.
struct Argument {
  Text name;
  std::vector<Extent> shape;
  Text dtype;
};

struct Operation {
  Metadata metadata;
  Text family;
  std::vector<Axis> axes;
  std::vector<Argument> inputs;
  std::vector<Argument> outputs;
  Text mutation = "none";
  Text referenceLanguage;
  std::optional<Artifact> reference;
  /// Writes each axis's type before its role. The order is in no digest, but an import that is repeated
  /// into one folder must find the bytes that an earlier release wrote there.
  bool typeBeforeRole = false;
};

struct Tensor {
  Text name;
  std::vector<int64_t> shape;
  Text dtype;
  Text generator;
  Figures parameters;
  std::optional<Artifact> artifact;
};

struct Scalar {
  Text name;
  Text dtype;
  double value = 0;
};

struct Workload {
  Metadata metadata;
  Digest operation;
  Figures axes;
  std::vector<Tensor> tensors;
  std::vector<Scalar> scalars;
  /// Writes `scalars` even if there are none, which gives another digest.
  bool alwaysHasScalars = false;
  Text comparator;
  Figure maxAbsoluteError;
  Figure maxRelativeError;
  Figure requiredMatchedRatio;
};

struct Callable {
  Text language;
  Text path;
  Text symbol;
  Text interface;
};

struct Code {
  Digest contentDigest;
  Text fileName;
  size_t sizeBytes = 0;
};

struct Implementation {
  Metadata metadata;
  Text repository;
  Text commit;
  std::optional<Digest> treeDigest;
  Digest operation;
  Callable callable;
  std::set<Text> architectures;
  std::optional<std::set<Text>> productsTested;
  std::set<Text> dtypes;
  std::optional<Code> source;
  /// The package of its one build variant.
  Text pipPackage;
  Text declaredLicence;
  Text concludedLicence;
};

struct Protocol {
  Metadata metadata;
  Text harness;
  Text repository;
  Text timer;
  Text statistic;
  Text outlierPolicy;
  Text reference;
  Text comparator;
  Text family;
  Text notes;
  /// Exists for the same reason as Operation::typeBeforeRole.
  bool notesBeforeFamily = false;
};

struct Hardware {
  Text vendor;
  Text product;
  Text architecture;
  Text formFactor;
  Figure memoryBytes;
  Figure count;
};

struct Environment {
  Metadata metadata;
  Hardware hardware;
  Text operatingSystem;
  Text kernel;
  Text driver;
  Text cudaToolkit;
  Text compiler;
  /// The version of its framework, which is PyTorch.
  Text torch;
  std::map<Text, Text> libraries;
  Figure powerLimitWatts;
};

struct Correctness {
  Text comparator;
  Figure maximumAbsoluteError;
  Figure maximumRelativeError;
  Figure matchedRatio;
};

/// Times are whole nanoseconds.
struct Timing {
  Text statistic;
  Figure samples;
  std::optional<Artifact> rawSamples;
  Figure mean;
  Figure median;
  Figure minimum;
  Figure maximum;
  std::optional<Interval> confidence95;
};

struct Measurement {
  Text statistic;
  double value = 0;
  Text metric = "latency";
  Text unit = "ns";
};

struct SourceNative {
  Text source;
  Text benchmark;
  Text externalId;
  Figures metrics;
};

struct Run {
  Metadata metadata;
  /// The run cites the implementation, the workload, the protocol and the environment among these.
  RunManifests parts;
  Text status = "passed";
  std::optional<Correctness> correctness;
  std::optional<Timing> timing;
  std::vector<Measurement> measurements;
  std::optional<SourceNative> sourceNative;
  std::optional<Artifact> logs;
  Text observedAt;
};

struct Comparison {
  Metadata metadata;
  std::vector<Digest> runs;
  Figure speedup;
};

struct Verification {
  Metadata metadata;
  Digest run;
  Text verdict;
  Text reason;
  Text message;
  Text observedAt;
  Figure reportedNs;
  Figure measuredNs;
  std::optional<Interval> intervalNs;
  std::optional<Artifact> rawSamples;
  size_t rounds = 0;
  double tolerancePercent = 0;
  Text audit;
  Text deviceName;
  Text driver;
  std::string_view isolation;
  Text cudaVersion;
  Text frameworkVersion;
  Text kiverifyVersion;
};

ManifestRef seal(const Project& project);
ManifestRef seal(const Operation& operation);
ManifestRef seal(const Workload& workload);
ManifestRef seal(const Implementation& implementation);
ManifestRef seal(const Protocol& protocol);
ManifestRef seal(const Environment& environment);
ManifestRef seal(const Run& run);
ManifestRef seal(const Comparison& comparison);
ManifestRef seal(const Verification& verification);

}  // namespace ki::draft
