#pragma once

#include <optional>
#include <span>
#include <string>

#include "model/serving_records.h"

namespace ki {

// The protocol families of imports whose files do not show the state of the cache. `--cache` adds an ending.
constexpr std::string_view kSampleListFamily = "sample_list";
constexpr std::string_view kTritonFamily = "triton_perf_report";
constexpr std::string_view kPytestFamily = "pytest_benchmark";
constexpr std::string_view kGoogleBenchmarkFamily = "google_benchmark";

constexpr std::string_view kCacheAdvice = "import each of them with --cache cold or --cache warm";

/// Whether a run's protocol is loaded, and is of one of those families.
bool leavesCacheUnstated(const Run& run);

/// Says that two or more of the runs leave it open.
std::optional<std::string> describeUnstatedCache(std::span<const AnyRun* const> runs);

}  // namespace ki
