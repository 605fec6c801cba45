#include <gmock/gmock.h>

#include <fmt/ranges.h>

#include <cmath>
#include <numeric>
#include <random>

#include "base/number.h"
#include "identity/sha256.h"
#include "model/precision.h"
#include "support/files.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

enum class Method : uint8_t { normal, student, bootstrap };

/// One of the many honest ways to turn samples into a record.
class Harness {
 public:
  explicit Harness(uint64_t seed) : random_(seed) {
    grid_ = std::array{0.0, 1.0, 100.0, 1000.0}.at(random_() % 4);
    cuts_ = random_() % 2 == 0;
    method = static_cast<Method>(random_() % 3);
    ofMedian = random_() % 4 == 0;
    drawSamples();
    const auto n = static_cast<double>(samples_.size());
    const SampleSummary summary = summarizeSamples(samples_);
    const auto eitherStd = [&] {
      return std::sqrt(summary.squares / (n - static_cast<double>(random_() % 2)));
    };
    mean_ = summary.mean;
    deviation_ = eitherStd();
    const double factor = method == Method::student ? studentT(n - 1, 0.025)
                          : random_() % 2 == 0      ? 1.96
                                                    : 1.959964;
    half_ = factor * eitherStd() / std::sqrt(n);
    ends_ = {std::max(mean_ - half_, random_() % 2 == 0 ? samples_.front() : 0), mean_ + half_};
    // The interval of a median is taken from the ranks that the normal distribution gives.
    if (ofMedian) ends_ = {percentile(0.5 - 0.98 / std::sqrt(n)), percentile(0.5 + 0.98 / std::sqrt(n))};
    if (method == Method::bootstrap) ends_ = bootstrap();
  }

  void narrow() { ends_ = {std::max(mean_ - 0.9 * half_, 0.0), mean_ + 0.9 * half_}; }

  /// Whether no honest formula, with any rounding that the figures allow, comes as low as that.
  bool canShowNarrowing() const {
    const auto unitOf = [&](double value) { return std::max(grid_, 2 * roundingSlack(shown(value))); };
    const double unit = std::max({unitOf(mean_), unitOf(ends_.low), unitOf(ends_.high)});
    const auto n = static_cast<double>(samples_.size());
    const double least =
        1.959964 * std::sqrt(n - 1) / n * (deviation_ - 2 * std::max(unit, unitOf(deviation_)));
    return 0.9 * half_ + 2 * unit < least && ends_.high + 2 * unit < samples_.back();
  }

  LintResult lint(bool withSamples) const {
    const TemporaryDirectory directory;
    const std::string raw = fmt::format("[{}]", fmt::join(samples_, ","));
    const std::string cited =
        fmt::format(R"("rawSamples":{{"uri":"s.json","digest":"{}"}},)", sha256(raw).text());
    std::vector<double> distances = samples_;
    for (double& distance : distances) distance = std::abs(distance - percentile(0.5));
    const std::string spec = fmt::format(
        R"({{"implementationDigest":"{0}","workloadDigest":"{0}","protocolDigest":"{0}","environmentDigest":"{0}",)"
        R"("status":"passed","observedAt":"2026-01-01T00:00Z","measurements":[)"
        R"({{"metric":"latency","statistic":"stddev","unit":"us","value":{1}}},)"
        R"({{"metric":"latency","statistic":"p20","unit":"ns","value":{2}}}],)"
        R"("timing":{{"primaryStatistic":"{3}","samples":{4},{5}"latencyNs":{{"mean":{6},"minimum":{7},"p05":{8},)"
        R"("median":{9},"p95":{10},"maximum":{11},"mad":{12},"confidence95":[{13},{14}]}}}}}})",
        Digest{}.text(), shown(deviation_) / 1000, shown(percentile(0.2)), ofMedian ? "median" : "mean",
        samples_.size(), withSamples ? cited : "", shown(mean_), shown(samples_.front()),
        shown(percentile(0.05)), shown(percentile(0.5)), shown(percentile(0.95)), shown(samples_.back()),
        shown(summarizeSamples(distances).median), shown(ends_.low), shown(ends_.high));
    directory.write("s.json", raw);
    // The run stands alone, and noisy samples are no fault of the arithmetic.
    return ki::lint({.files = discover({directory.write("run.json", manifestOf("BenchmarkRun", spec))}),
                     .rules = selectRules({}, {"unverified-reference", "imprecise-mean"})});
  }

  Method method = Method::normal;
  bool ofMedian = false;

 private:
  double uniform(double low, double high) { return std::uniform_real_distribution(low, high)(random_); }

  /// Log-normal, sometimes with a slow trial, and sometimes in a timer's steps. A grid leaves two digits.
  void drawSamples() {
    const double fewest = method == Method::bootstrap ? 10 : 2;
    samples_.resize(std::lround(std::exp(uniform(std::log(fewest), std::log(300)))));
    const double floor = std::max(1000.0, 10 * grid_) * std::exp(uniform(0, 10));
    std::lognormal_distribution<double> draw(std::log(floor) + uniform(-7, 0), uniform(0.1, 1));
    const double step = random_() % 4 == 0 ? 32 : 1;
    for (double& value : samples_) value = std::ceil((floor + draw(random_)) / step) * step;
    if (random_() % 4 == 0) samples_[0] = std::ceil(samples_[0] * uniform(1, 20));
    std::ranges::sort(samples_);
  }

  double percentile(double share) const {
    const double rank = std::clamp(share, 0.0, 1.0) * static_cast<double>(samples_.size() - 1);
    const double below = samples_[static_cast<size_t>(rank)];
    return std::lerp(below, samples_[static_cast<size_t>(std::ceil(rank))], rank - std::floor(rank));
  }

  Interval bootstrap() {
    std::vector<double> estimates(1000);
    std::vector<double> drawn(samples_.size());
    for (double& estimate : estimates) {
      for (double& value : drawn) value = samples_[random_() % samples_.size()];
      estimate = ofMedian
                     ? summarizeSamples(drawn).median
                     : std::accumulate(drawn.begin(), drawn.end(), 0.0) / static_cast<double>(drawn.size());
    }
    std::ranges::sort(estimates);
    return {estimates[25], estimates[974]};
  }

  double shown(double value) const {
    const double unit = grid_ > 0 ? grid_ : std::pow(10, std::max(0.0, std::floor(std::log10(value)) - 2));
    return unit * (cuts_ ? std::floor(value / unit) : std::round(value / unit));
  }

  std::mt19937_64 random_;
  /// 0 for three digits.
  double grid_ = 1;
  bool cuts_ = false;
  std::vector<double> samples_;
  double mean_ = 0;
  double deviation_ = 0;
  double half_ = 0;
  Interval ends_;
};

TEST(StatisticsProperty, HonestArithmeticIsNeverReported) {
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    const Harness harness(seed);
    const LintResult result =
        harness.lint(seed % 2 == 0 || (harness.method == Method::bootstrap && !harness.ofMedian));
    EXPECT_TRUE(result.findings.empty()) << "seed " << seed << ": " << result.findings.front().message;
    EXPECT_EQ(result.summary.verifiedIntervals, 1U) << "seed " << seed;
  }
}

TEST(StatisticsProperty, ANarrowerIntervalIsCaughtWhereverTheRoundingCanShowIt) {
  size_t shown = 0;
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    Harness harness(seed);
    if (harness.ofMedian || harness.method == Method::bootstrap) continue;
    harness.narrow();
    if (!harness.canShowNarrowing()) continue;
    ++shown;
    EXPECT_THAT(rulesOf(harness.lint(false)), testing::ElementsAre("ci-mismatch")) << "seed " << seed;
  }
  EXPECT_GT(shown, 300U);
}

}  // namespace
}  // namespace ki::test
