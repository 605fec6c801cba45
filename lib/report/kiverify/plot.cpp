#include "report/kiverify/plot.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/wording.h"
#include "report/common/svg.h"

namespace ki {
namespace {

constexpr double kPlotLeft = 90;
constexpr double kPlotWidth = 680;
constexpr double kPlotTop = 70;
constexpr double kPlotHeight = 300;

/// Maps nanoseconds to a height. It spans the band and every sample, so no outlier is hidden.
struct TimeScale {
  TimeScale(const RunResult& one, double tolerance)
      : low(one.plan.claim.value * (1 - tolerance)), high(one.plan.claim.value * (1 + tolerance)) {
    for (const Round& round : one.measured.rounds) {
      const auto [least, most] =
          std::minmax_element(round.claimed.samplesNs.begin(), round.claimed.samplesNs.end());
      low = std::min(low, *least);
      high = std::max(high, *most);
    }
    const double margin = (high - low) * 0.08;
    low = std::max(0.0, low - margin);
    high += margin;
  }

  double operator()(double time) const { return kPlotTop + kPlotHeight * (high - time) / (high - low); }

  double low;
  double high;
};

void drawReported(Svg& svg, double value, double tolerance, const TimeScale& scale) {
  const double top = scale(value * (1 + tolerance));
  const double right = kPlotLeft + kPlotWidth;
  svg.box(kPlotLeft, top, kPlotWidth, scale(value * (1 - tolerance)) - top, "#dcf3e2");
  for (const double time : axisTicks(scale.low, scale.high)) {
    svg.line(kPlotLeft, scale(time), right, scale(time), "#e0e0e0");
    svg.text(kPlotLeft - 8, scale(time) + 4, formatTime(time), "end");
  }
  svg.line(kPlotLeft, scale(value), right, scale(value), "#1a7f37", 1.5);
  svg.text(right + 8, scale(value) - 3, "reported");
  svg.text(right + 8, scale(value) + 13, fmt::format("{} ± {:g}%", formatTime(value), tolerance * 100));
}

void drawRound(Svg& svg, const RunResult& one, size_t index, const TimeScale& scale) {
  const std::vector<double>& samples = one.measured.rounds[index].claimed.samplesNs;
  const double slot = kPlotWidth / static_cast<double>(one.measured.rounds.size());
  const double left = kPlotLeft + slot * (static_cast<double>(index) + 0.08);
  const double width = slot * 0.84;
  for (size_t trial = 0; trial < samples.size(); ++trial) {
    const double x = left + width * (static_cast<double>(trial) + 0.5) / static_cast<double>(samples.size());
    svg.dot(x, scale(samples[trial]), 1.6, "#6fa3f0");
  }
  const SampleSummary summary = summarizeSamples(samples);
  const double level = scale(one.plan.claim.isMedian ? summary.median : summary.mean);
  svg.line(left, level, left + width, level, "#0b2a5b", 1.5);
  svg.text(left + width / 2, kPlotTop + kPlotHeight + 18, std::to_string(index + 1), "middle");
}

}  // namespace

std::string rerunPlot(const RunResult& result, double tolerance) {
  const TimeScale scale(result, tolerance);
  const std::string title =
      fmt::format("{}: {:.100}", nameOf(result.judgement.outcome.verdict), result.plan.name);
  Svg svg(900, 420, title);
  svg.text(20, 26, title);
  svg.text(20, 46, fmt::format("{:.130}", result.judgement.outcome.message));
  drawReported(svg, result.plan.claim.value, tolerance, scale);
  for (size_t index = 0; index < result.measured.rounds.size(); ++index) drawRound(svg, result, index, scale);
  svg.text(kPlotLeft + kPlotWidth / 2, 410,
           fmt::format("Rounds: a dot for each trial, a bar for their {}",
                       result.plan.claim.isMedian ? "median" : "mean"),
           "middle");
  return svg.finish();
}

}  // namespace ki
