#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>

#include "base/number.h"
#include "model/precision.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

struct Figures {
  size_t n;
  double mean, deviation, minimum, p05, median, p95, maximum;
};

/// Skewed whole nanoseconds: log-normal, sometimes with a slow trial, and sometimes only two values.
Figures drawFigures(std::mt19937_64& random, bool rounded) {
  const auto uniform = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto n = static_cast<size_t>(std::lround(std::exp(uniform(std::log(2), std::log(1000)))));
  std::lognormal_distribution<double> draw(uniform(7, 21), std::exp(uniform(-8, 0.3)));
  std::vector<double> samples(n);
  for (double& value : samples) value = std::ceil(draw(random));
  if (random() % 4 == 0)
    std::fill(samples.begin() + 1 + static_cast<long>(random() % (n - 1)), samples.end(), samples[0]);
  if (random() % 4 == 0) samples[0] = std::ceil(samples[0] * uniform(1, 80));
  std::sort(samples.begin(), samples.end());

  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(n);
  double squares = 0;
  for (const double value : samples) squares += (value - mean) * (value - mean);
  const double deviation = std::sqrt(squares / static_cast<double>(n - random() % 2));
  const auto shown = [&](double value) {
    return rounded ? parseDecimal(fmt::format("{:.2e}", value)) : value;
  };
  const auto whole = [&](double value) { return std::round(shown(value)); };
  return {n,
          whole(mean),
          shown(deviation),
          whole(samples.front()),
          whole(samples[n / 20]),
          whole(samples[n / 2]),
          whole(samples[n - 1 - n / 20]),
          whole(samples.back())};
}

Strings judgeFigures(const Figures& f, double lowShift, double highShift) {
  const double half = kZ95 * f.deviation / std::sqrt(static_cast<double>(f.n));
  const std::string digest = Digest{}.text();
  const std::string spec = fmt::format(
      R"({{"implementationDigest":"{0}","workloadDigest":"{0}","protocolDigest":"{0}","environmentDigest":"{0}","status":"passed",)"
      R"("observedAt":"2026-01-01T00:00Z","measurements":[{{"metric":"latency","statistic":"std","unit":"ns","value":{1}}}],)"
      R"("timing":{{"primaryStatistic":"mean","samples":{2},"latencyNs":{{"mean":{3},"minimum":{4},"p05":{5},"median":{6},"p95":{7},)"
      R"("maximum":{8},"confidence95":[{9},{10}]}}}}}})",
      digest, f.deviation, f.n, f.mean, f.minimum, f.p05, f.median, f.p95, f.maximum,
      std::round(std::max(f.mean - half, f.minimum)) + lowShift, std::round(f.mean + half) + highShift);
  const RuleSelection rules =
      selectRules({"schema", "infeasible-statistics", "statistic-order", "ci-mismatch"});
  const LintResult result = lintText(manifestOf("BenchmarkRun", spec), "a.json", rules);
  if (result.findings.empty()) {
    EXPECT_EQ(countsOf(result, "infeasible-statistics").checked, 1U);
  }
  return rulesOf(result);
}

TEST(StatisticsProperty, FiguresOfRealSamplesAreNeverReported) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 10000; ++trial) {
    ASSERT_THAT(judgeFigures(drawFigures(random, trial % 2 == 0), 0, 0), testing::IsEmpty())
        << "trial " << trial;
  }
}

TEST(StatisticsProperty, AnEndMovedByThreeNanosecondsIsReported) {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 4000; ++trial) {
    const Figures f = drawFigures(random, trial % 2 == 0);
    const double shift = random() % 2 == 0 ? 3 : -3;
    const bool low = random() % 2 == 0;
    // An end has two right values, clamped and not, and a move from one may land on the other.
    const double half = kZ95 * f.deviation / std::sqrt(static_cast<double>(f.n));
    const double cut = low ? f.minimum - (f.mean - half) : f.mean + half - f.maximum;
    if (cut > 1 && cut < 5) continue;
    ASSERT_THAT(judgeFigures(f, low ? shift : 0, low ? 0 : shift), testing::Contains("ci-mismatch"))
        << "trial " << trial;
  }
}

}  // namespace
}  // namespace ki::test
