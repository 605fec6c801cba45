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
  TimeScale(const Verification& one, double tolerance)
      : low(one.claim.value * (1 - tolerance)), high(one.claim.value * (1 + tolerance)) {
    for (const Round& round : one.rounds) {
      const auto [least, most] = std::minmax_element(round.samplesNs.begin(), round.samplesNs.end());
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

void drawRound(Svg& svg, const Verification& one, size_t index, const TimeScale& scale) {
  const std::vector<double>& samples = one.rounds[index].samplesNs;
  const double slot = kPlotWidth / static_cast<double>(one.rounds.size());
  const double left = kPlotLeft + slot * (static_cast<double>(index) + 0.08);
  const double width = slot * 0.84;
  for (size_t trial = 0; trial < samples.size(); ++trial) {
    const double x = left + width * (static_cast<double>(trial) + 0.5) / static_cast<double>(samples.size());
    svg.dot(x, scale(samples[trial]), 1.6, "#6fa3f0");
  }
  const SampleSummary summary = summarizeSamples(samples);
  const double level = scale(one.claim.isMedian ? summary.median : summary.mean);
  svg.line(left, level, left + width, level, "#0b2a5b", 1.5);
  svg.text(left + width / 2, kPlotTop + kPlotHeight + 18, std::to_string(index + 1), "middle");
}

}  // namespace

std::string rerunPlot(const Verification& verification, double tolerance) {
  const TimeScale scale(verification, tolerance);
  const std::string title =
      fmt::format("{}: {:.100}", nameOf(verification.outcome.verdict), verification.name);
  Svg svg(900, 420, title);
  svg.text(20, 26, title);
  svg.text(20, 46, fmt::format("{:.130}", verification.outcome.message));
  drawReported(svg, verification.claim.value, tolerance, scale);
  for (size_t index = 0; index < verification.rounds.size(); ++index)
    drawRound(svg, verification, index, scale);
  svg.text(kPlotLeft + kPlotWidth / 2, 410,
           fmt::format("Rounds: a dot for each trial, a bar for their {}",
                       verification.claim.isMedian ? "median" : "mean"),
           "middle");
  return svg.finish();
}

}  // namespace ki
