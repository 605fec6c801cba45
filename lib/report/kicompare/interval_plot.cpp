#include "report/kicompare/interval_plot.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/standings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "model/vocabulary.h"
#include "report/common/svg.h"

namespace ki {
namespace {

/// The range that holds every value and interval, with a margin.
class PlotScale {
 public:
  explicit PlotScale(const std::vector<Placing>& ranking) : unit_(ranking.front().unit) {
    for (const Placing& placing : ranking) {
      low_ = std::min({low_, placing.value, placing.low.orElse(placing.value)});
      high_ = std::max({high_, placing.value, placing.high.orElse(placing.value)});
    }
    const double margin = high_ > low_ ? (high_ - low_) * 0.05 : std::max(std::abs(high_) * 0.01, 1e-300);
    low_ = low_ >= 0 ? std::max(0.0, low_ - margin) : low_ - margin;
    high_ += margin;
  }

  /// From 0 to 1.
  double share(double value) const {
    const double part = (value - low_) / (high_ - low_);
    return std::isfinite(part) ? std::clamp(part, 0.0, 1.0) : 0.5;
  }
  std::vector<double> ticks() const { return axisTicks(low_, high_); }

  /// Every tick is in one unit, with as many digits as it takes to tell them apart.
  std::string label(double tick) const {
    const auto nanoseconds = nanosecondsPer(unit_);
    if (!nanoseconds) return fmt::format("{:.10g} {}", tick, unit_);
    const std::string top = formatTime(high_ * *nanoseconds);
    const std::string unit = top.substr(top.find(' ') + 1);
    return fmt::format("{:.10g} {}", tick * *nanoseconds / nanosecondsPer(unit).value_or(1), unit);
  }

 private:
  std::string_view unit_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
};

constexpr size_t kPlotCells = 64;

size_t cellOf(const PlotScale& scale, double value) {
  return static_cast<size_t>(std::lround(scale.share(value) * (kPlotCells - 1)));
}

std::string plotRow(const PlotScale& scale, const Placing& placing) {
  const size_t point = cellOf(scale, placing.value);
  const size_t first = std::min(point, cellOf(scale, placing.low.orElse(placing.value)));
  const size_t last = std::max(point, cellOf(scale, placing.high.orElse(placing.value)));
  std::string row = fmt::format("{:>4}  {}", placing.rank, std::string(first, ' '));
  for (size_t cell = first; cell <= last; ++cell)
    row += cell == point ? "●" : cell == first ? "├" : cell == last ? "┤" : "─";
  return row.append("\n");
}

}  // namespace

std::string renderIntervalPlot(const std::vector<Placing>& ranking) {
  const PlotScale scale(ranking);
  std::string out;
  for (const Placing& placing : ranking) out += plotRow(scale, placing);

  constexpr size_t kIndent = 6;
  std::vector<std::string_view> axis(kPlotCells, "─");
  std::string labels;
  for (const double tick : scale.ticks()) {
    const std::string label = scale.label(tick);
    const size_t centre = kIndent + cellOf(scale, tick);
    const size_t start = centre - std::min(centre, displayWidth(label) / 2);
    if (!labels.empty() && start < displayWidth(labels) + 2) continue;
    axis[centre - kIndent] = "┬";
    labels.append(start - displayWidth(labels), ' ').append(label);
  }
  return out + fmt::format("{}{}\n{}\n", std::string(kIndent, ' '), fmt::join(axis, ""), labels);
}

std::string renderIntervalSvg(const std::vector<Placing>& ranking) {
  constexpr double kWidth = 820;
  constexpr double kMargin = 48;
  constexpr double kTop = 44;
  constexpr double kRow = 52;
  constexpr size_t kLongestName = 72;
  const PlotScale scale(ranking);
  const auto xOf = [&](double value) { return kMargin + scale.share(value) * (kWidth - 2 * kMargin); };
  const double bottom = kTop + kRow * static_cast<double>(ranking.size());

  const Run::Primary primary = ranking.front().run->primary().value_or(Run::Primary{});
  const std::string title =
      fmt::format("{} ({}), with 95% intervals where known; {} is better", primary.metric, primary.statistic,
                  ranking.front().isRate ? "higher" : "lower");
  Svg svg(kWidth, bottom + 36, title);
  svg.text(kMargin, 26, title, "start", "#555");
  for (const double tick : scale.ticks()) {
    svg.line(xOf(tick), kTop, xOf(tick), bottom + 4, "#e8e8e8");
    svg.text(xOf(tick), bottom + 20, scale.label(tick), "middle", "#555");
  }
  svg.line(kMargin, bottom, kWidth - kMargin, bottom, "#888");

  double y = kTop;
  for (const Placing& placing : ranking) {
    const char* colour = placing.rank == 1 ? "#0a7d4f" : "#2b5fad";
    const std::string_view name = placing.run->name;
    svg.text(kMargin, y + 16,
             fmt::format("{}. {}{}", placing.rank, name.substr(0, kLongestName),
                         name.size() > kLongestName ? "…" : ""));
    svg.text(kWidth - kMargin, y + 16,
             fmt::format("{}, {}", formatValue(placing), describeStanding(*placing.run)), "end", colour);
    if (placing.low) {
      svg.line(xOf(*placing.low), y + 33, xOf(*placing.high), y + 33, colour, 2);
      for (const double end : {*placing.low, *placing.high})
        svg.line(xOf(end), y + 27, xOf(end), y + 39, colour, 2);
    }
    svg.dot(xOf(placing.value), y + 33, 4, colour);
    y += kRow;
  }
  return svg.finish();
}

}  // namespace ki
