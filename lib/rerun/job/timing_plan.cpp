#include "rerun/job/timing_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/wording.h"

namespace ki {
namespace {

/// Twice the largest L2 cache of the data sheets.
constexpr uint64_t kFlushBytes = 256U << 20U;

constexpr std::array<std::string_view, 4> kEventTimers{"cuda_events", "cuda_event", "device_events",
                                                       "device_event"};
constexpr std::array<std::string_view, 4> kEveryTrial{"per_sample", "per_iteration", "per_trial", "per_call"};

std::optional<std::string> protocolObstacle(Node measurement) {
  const std::string_view timer = measurement["timer"].text();
  if (std::ranges::count(kEventTimers, timer) == 0) {
    return fmt::format("the protocol's timer is {}, and kiverify times with cuda_events or device_events",
                       quote(timer));
  }
  for (const std::string_view key : {"compileIncluded", "setupIncluded"}) {
    if (measurement[key].isTrue())
      return fmt::format("the protocol has {}, and kiverify times only the call", key);
  }
  return {};
}

void noteDepartures(Node measurement, TimingPlan& plan) {
  const std::string_view regeneration = measurement["inputRegeneration"].text("none");
  if (regeneration != "none" && !plan.newInputs) {
    plan.notes.push_back(fmt::format(
        "the protocol's inputRegeneration is {}; every trial here has the same inputs", regeneration));
  }
  if (measurement["outlierPolicy"].text("none") != "none") {
    plan.notes.emplace_back("the protocol has an outlier policy; no sample is dropped here");
  }
  if (measurement["measuredIterations"].figure().orElse(plan.trials) != plan.trials) {
    plan.notes.emplace_back(
        "the protocol's measuredIterations is not its samples; a sample here is one call");
  }
}

}  // namespace

std::string TimingPlan::describe() const {
  std::string text = counted(warmups, "warm-up");
  if (warmupNs > 0) text += fmt::format(" and at least {} of them", formatTime(warmupNs));
  if (discarded > 0) text += fmt::format(", {} discarded", discarded);
  return fmt::format("{}, {}{}, {}", text, counted(trials, "trial"),
                     newInputs ? " with new inputs for each" : "",
                     flushBytes > 0 ? "L2 flushed before each" : "no L2 flush");
}

Expected<TimingPlan> planTiming(Node protocol, Node run, const TimingProfile& profile) {
  const Node measurement = protocol["measurement"];
  if (auto obstacle = protocolObstacle(measurement)) return failWith(Reason::noRunner, *obstacle);

  TimingPlan plan{.emptyCache = profile.emptiesCache,
                  .discarded = profile.discarded,
                  .flushBytes = profile.flushesL2 ? kFlushBytes : 0,
                  .profile = profile};
  if (!profile.note.empty()) plan.notes.push_back(profile.note);
  if (profile.name.empty() && !measurement["warmupIterations"] && !measurement["warmupDuration"]) {
    plan.notes.push_back(fmt::format("the protocol states no warm-up, so {} calls are made", plan.warmups));
  }
  const double warmups = measurement["warmupIterations"].figure().orElse(plan.warmups);
  const double trials = measurement["samples"]
                            .figure()
                            .orElse(run["timing"]["samples"].figure())
                            .orElse(measurement["measuredIterations"].figure())
                            .orElse(plan.trials);
  if (std::max(warmups, trials) > kMostTrials) {
    return failWith(Reason::noRunner,
                    fmt::format("a round has at most {} warm-ups and as many trials", grouped(kMostTrials)));
  }
  plan.warmups = static_cast<int>(warmups);
  plan.trials = static_cast<int>(trials);
  plan.warmupNs = measurement["warmupDuration"].figure().orElse(0);
  if (measurement["synchronization"].text() == "device_sync_l2_flush") plan.flushBytes = kFlushBytes;
  plan.newInputs = std::ranges::count(kEveryTrial, measurement["inputRegeneration"].text()) > 0;
  noteDepartures(measurement, plan);
  return plan;
}

}  // namespace ki
