#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/figure.h"

// The spellings that mean one thing. Digests are still of the text as written.

namespace ki {

/// "bf16" for "bfloat16". A dtype with no other spelling is returned as it is. `float` is fp32 here.
std::string_view canonicalDtype(std::string_view dtype);
/// Whether a tensor's dtype is the one that an operation or a support list declares. There, `float` is any
/// floating type.
bool dtypeFits(std::string_view declared, std::string_view actual);
/// The least that an element can take. A dtype that does not say its width counts as one bit.
double bitsOf(std::string_view dtype);

/// "sm_90" for "sm_90a", "sm90" and "hopper".
std::string chipOf(std::string_view architecture);
/// Whether an environment's architecture may mean this chip, by its number or its generation.
bool namesChip(std::string_view architecture, std::string_view chip);
/// Whether code that was built for `target` runs on an environment's `architecture`.
bool runsOn(std::string_view target, std::string_view architecture);

/// What a model and its inputs can be cast to. The first is no cast.
inline constexpr std::array<std::string_view, 3> kPrecisions = {"fp32", "fp16", "bf16"};
/// The entry of kPrecisions that a name spells, or an empty text.
std::string_view precisionNamed(std::string_view name);
/// The same for the value of --precision, where another is an Error. Empty stays empty.
std::string_view requirePrecision(std::string_view flag);

/// The nanoseconds in a measurement's unit, if it is one of time.
std::optional<double> nanosecondsPer(std::string_view unit);
/// Whether more of a metric is better.
bool isRate(std::string_view metric, std::string_view unit);

/// "std", "minimum", "maximum", "median", "mean", "p05" and "p95" for their other spellings.
std::string_view canonicalStatistic(std::string_view statistic);
/// The percentage of samples under a statistic: 0 for the minimum, 50 for the median, 99.9 for p999.
Figure percentOf(std::string_view statistic);

/// "gemm" for "matmul".
std::string_view canonicalFamily(std::string_view family);

/// The comparator of a workload that asks for no check of the outputs.
constexpr std::string_view kNoComparator = "not_asserted";
/// The scalar of a workload whose dtype says what a module's weights and inputs are cast to.
constexpr std::string_view kPrecisionScalar = "module_precision";

/// The labels that name a run's machine. The first that is not empty counts.
constexpr std::array<std::string_view, 3> kHostLabels = {"host", "worker", "hostname"};

/// A GPU's name, without what any spelling of it may add or leave out.
struct GpuName {
  /// `formFactor` adds only to the variant.
  explicit GpuName(std::string_view product, std::string_view formFactor = "");

  /// "h100" or "3090ti".
  std::string model;
  /// What tells the cards of one model apart, sorted: "80gb", "hbm3", "sxm".
  std::vector<std::string> variant;
};

}  // namespace ki
