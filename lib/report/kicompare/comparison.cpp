#include "report/kicompare/comparison.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/unstated_cache.h"
#include "base/strings.h"
#include "base/wording.h"
#include "report/common/table.h"
#include "report/kicompare/interval_plot.h"
#include "rules/comparisons/claims.h"

namespace ki {
namespace {

std::string renderObstacles(const Placings& placings, const Palette& palette) {
  std::vector<TableRow> rows;
  for (const AnyRun* run : placings.runs)
    rows.push_back({run->digest.brief(), std::string(run->name.view())});
  std::string out = renderTable(rows, "ll") + "\n";
  for (const Obstacle& obstacle : placings.obstacles) {
    out += fmt::format("{}: {}\n", palette.red(fmt::format("error[{}]", ruleFor(obstacle.kind).name)),
                       replaceAll(printable(obstacle.message), "the other; ", "the other;\n    "));
  }
  return out + fmt::format("\n{}\n", palette.red("Not comparable, so there is no winner."));
}

std::string ratioInWords(const Placing& placing) {
  if (!placing.ratio) return "";
  const double uncertainty = *placing.ratioUncertainty;
  if (!(uncertainty > 0) || std::isinf(uncertainty)) return fmt::format("{:.3f}×", *placing.ratio);
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(uncertainty))), 1, 6);
  return fmt::format("{:.{}f}× ± {:.{}f}", *placing.ratio, decimals, uncertainty, decimals);
}

std::string renderRanking(const std::vector<Placing>& ranking) {
  std::vector<TableRow> rows = {{"rank", "value", "95% interval", "to the best", "standing", "run"}};
  for (const Placing& placing : ranking) {
    rows.push_back(
        {fmt::format("{}{}{}", placing.overlaps ? "*" : "", placing.withinRounding ? "~" : "", placing.rank),
         formatValue(placing),
         placing.low ? "±" + formatValue((*placing.high - *placing.low) / 2, placing.unit) : "unknown",
         &placing == ranking.data() ? "" : ratioInWords(placing), describeStanding(*placing.run),
         std::string(placing.run->name.view())});
  }
  std::string out = renderTable(rows, "rrrrll") + "\n" + renderIntervalPlot(ranking);
  const bool overlaps = std::ranges::any_of(ranking, &Placing::overlaps);
  const bool rounding = std::ranges::any_of(ranking, &Placing::withinRounding);
  if (overlaps || rounding || ranking.front().isRate) out += "\n";
  if (ranking.front().isRate)
    out += "This is a rate, so the highest is first. The registry would put the lowest first.\n";
  if (overlaps)
    out += "* Its interval overlaps a neighbour's, so another measurement could change the order.\n";
  if (rounding) out += "~ It is no further from a neighbour than the source's rounding.\n";
  return out;
}

std::string renderServingFigures(const std::vector<const AnyRun*>& runs) {
  std::vector<TableRow> rows = {{"metric", "statistic", "value", "unit", "run"}};
  for (const AnyRun* run : runs) {
    for (const Measurement& figure : run->measurements) {
      rows.push_back({std::string(figure.metric.view()), std::string(figure.statistic.view()),
                      grouped(figure.value), std::string(figure.unit.view()), std::string(run->name.view())});
    }
  }
  std::stable_sort(rows.begin() + 1, rows.end(), [](const TableRow& a, const TableRow& b) {
    return std::tie(a[0], a[1]) < std::tie(b[0], b[1]);
  });
  return renderTable(rows, "llrll") +
         "\nServing runs trade one metric against another, so they get no single rank.\n";
}

}  // namespace

std::string renderPlacings(const Placings& placings, const Palette& palette) {
  if (!placings.comparable()) return renderObstacles(placings, palette);
  std::string warning;
  const auto warn = [&](const Rule& rule, std::string_view message) {
    warning +=
        fmt::format("{}: {}\n", palette.yellow(fmt::format("warning[{}]", rule.name)), printable(message));
  };
  if (placings.unstatedHost) warn(kHostUnstated, *placings.unstatedHost);
  if (const auto message = describeUnstatedCache(placings.runs))
    warn(kCacheUnstated, fmt::format("{}; {}", *message, kCacheAdvice));
  const std::string key = placings.key
                              ? fmt::format("the runs share the key {}", placings.key->brief())
                              : "the runs agree in every part of their key; pass --catalog to compute it";
  return fmt::format(
      "{}{} {}.\n\n{}", warning, palette.green("Comparable:"), key,
      placings.ranking.empty() ? renderServingFigures(placings.runs) : renderRanking(placings.ranking));
}

std::string renderCohorts(const std::vector<Cohort>& cohorts, const Palette& palette) {
  std::string out;
  for (const Cohort& cohort : cohorts) {
    const Run& best = *cohort.ranking.front().run;
    std::set<std::string_view> hosts;
    std::vector<TableRow> rows;
    for (const Ranked& ranked : cohort.ranking) {
      if (!ranked.run->host.empty()) hosts.insert(ranked.run->host);
      rows.push_back({fmt::format("{:>4}", ranked.rank), formatValue(ranked), describeStanding(*ranked.run),
                      ranked.run->digest.brief(), std::string(ranked.run->name.view())});
    }
    const std::string hardware =
        best.environment() == nullptr
            ? ""
            : fmt::format(" on {} {}", best.environment()->product, best.environment()->formFactor);
    out += fmt::format("{}  {}{}{}\n{}\n", palette.bold(cohort.key.brief()), best.workload()->name,
                       printable(hardware.substr(0, hardware.find_last_not_of(' ') + 1)),
                       hosts.size() > 1 ? palette.yellow(fmt::format(" (mixes {} hosts)", hosts.size())) : "",
                       renderTable(rows, "rrlll"));
  }
  return out + counted(cohorts.size(), "cohort") + ".\n";
}

}  // namespace ki
