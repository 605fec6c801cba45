#pragma once

#include <array>

#include "sources/flags.h"

// The flags by which an author says what a file of timings does not.

namespace ki {

inline constexpr SourceFlag kCodeFlag{"--code", "FILE", "The code that was timed"};
inline constexpr SourceFlag kWorkloadFlag{"--workload", "FILE|REF", "The workload of one benchmark"};
inline constexpr SourceFlag kOperationFlag{"--operation", "FILE|REF",
                                           "The operation of a sweep, whose parameters give its axes",
                                           SourceFlag::Use::once, kWorkloadFlag.name};
inline constexpr SourceFlag kOnlyFlag{
    "--only", "TEXT", "Only the benchmarks whose names hold every such text", SourceFlag::Use::filter};
inline constexpr SourceFlag kAxisFlag{"--axis", "AXIS=PARAMETER",
                                      "The parameter that gives an axis of another name",
                                      SourceFlag::Use::repeated};
inline constexpr SourceFlag kUnitFlag{"--unit", "UNIT", "The unit of a list or a table: ns, us, ms or s"};
inline constexpr SourceFlag kStatisticFlag{"--statistic", "NAME",
                                           "mean (the default) or median; for triton, which the figures are"};
inline constexpr SourceFlag kGpuFlag{"--gpu", "NAME", "The card, as nvidia-smi names it"};
inline constexpr SourceFlag kTimerFlag{"--timer", "TOKEN", "What took the times, such as cuda_events"};
inline constexpr SourceFlag kProtocolFlag{"--protocol", "FILE|REF",
                                          "A protocol to use in place of the tool's"};
inline constexpr SourceFlag kCacheFlag{"--cache", "STATE",
                                       "cold if the L2 cache was emptied before each call, or else warm",
                                       SourceFlag::Use::once, kProtocolFlag.name};
inline constexpr SourceFlag kEnvironmentFlag{"--environment", "FILE|REF",
                                             "An environment to use in place of the bare card"};
inline constexpr SourceFlag kNameFlag{"--name", "NAME", "What to call the code (default: its file's name)"};
inline constexpr SourceFlag kHostFlag{"--host", "NAME", "The machine's label", SourceFlag::Use::repeated};

inline constexpr std::array kTimingFileFlags = {
    kCodeFlag,        kWorkloadFlag,  kOperationFlag, kCatalogFlag,   kOnlyFlag,     kAxisFlag,
    kUnitFlag,        kStatisticFlag, kGpuFlag,       kTimerFlag,     kProtocolFlag, kCacheFlag,
    kEnvironmentFlag, kNameFlag,      kHostFlag,      kObservedAtFlag};

}  // namespace ki
