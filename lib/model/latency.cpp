#include "model/latency.h"

#include <algorithm>

#include "model/vocabulary.h"

namespace ki {

std::string LatencyFigure::field() const {
  return measurement < 0 ? fmt::format("/spec/timing/latencyNs/{}", statistic)
                         : fmt::format("/spec/measurements/{}/value", measurement);
}

Latency::Latency(const Run& run) {
  figures_.reserve(8);
  if (run.timing) {
    const Timing& timing = *run.timing;
    for (const auto& [name, figure] : {std::pair<std::string_view, Figure>{"minimum", timing.minimum},
                                       {"p05", timing.p05},
                                       {"median", timing.median},
                                       {"p95", timing.p95},
                                       {"maximum", timing.maximum},
                                       {"mean", timing.mean},
                                       {"mad", timing.mad}}) {
      if (figure) figures_.push_back({name, *figure});
    }
  }
  for (size_t index = 0; index < run.measurements.size(); ++index) {
    const Measurement& one = run.measurements[index];
    if (const Figure nanoseconds = one.latencyNs())
      figures_.push_back({canonicalStatistic(one.statistic), *nanoseconds, static_cast<int>(index)});
  }
}

const LatencyFigure* Latency::find(std::string_view statistic) const {
  const auto found = std::ranges::find(figures_, statistic, &LatencyFigure::statistic);
  return found == figures_.end() ? nullptr : &*found;
}

Figure Latency::operator[](std::string_view statistic) const {
  const LatencyFigure* figure = find(statistic);
  return figure == nullptr ? Figure() : figure->nanoseconds;
}

std::vector<std::pair<double, const LatencyFigure*>> Latency::percentiles() const {
  std::vector<std::pair<double, const LatencyFigure*>> found;
  for (const LatencyFigure& figure : figures_) {
    if (const Figure percent = percentOf(figure.statistic)) found.emplace_back(*percent, &figure);
  }
  std::ranges::sort(found);
  const auto samePercent = [](const auto& a, const auto& b) { return a.first == b.first; };
  found.erase(std::unique(found.begin(), found.end(), samePercent), found.end());
  return found;
}

}  // namespace ki
