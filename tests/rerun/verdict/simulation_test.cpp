// The verdict's error rates under seeded noise. docs/kiverify-method.md states the table that this prints,
// and no rate may be worse than it is there.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <random>

#include "base/file.h"
#include "rerun/verdict/claim.h"
#include "rerun/verdict/fitted_noise.h"

namespace ki {
namespace {

constexpr int kSimulatedRecords = 2000;
constexpr size_t kSimulatedTrials = 100;

/// Spreads are fractions of the true time.
struct NoiseModel {
  const char* name;
  double trialSpread = 0.01;
  double processSpread = 0.005;
  double correlation = 0;
  /// The share of trials that take two to three times as long.
  double spikes = 0;
  /// The share of processes that are slow, and by what factor.
  double slowShare = 0;
  double slowFactor = 1;
  double hostShare = 0.1;
  /// Takes the place of the two spreads and the correlation.
  const FittedNoise* fitted = nullptr;
};

class Simulation {
 public:
  explicit Simulation(const NoiseModel& noise) : noise_(noise) {}

  /// Percentages of verdicts for records that state `factor` times what their one round measured.
  std::map<Verdict, double> rates(double factor) {
    std::map<Verdict, double> percent;
    for (int i = 0; i < kSimulatedRecords; ++i) percent[verify(publish(factor))] += 100.0 / kSimulatedRecords;
    return percent;
  }

 private:
  // The standard library's distributions differ between its versions.
  double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
  double gaussian() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * M_PI * uniform());
  }

  /// The factor on a time for a standard Gaussian draw. Real deviations are taken at the draw's quantile.
  static double factorOf(double draw, double spread, const Quantiles* real) {
    return real != nullptr ? real->factorAt(std::erfc(-draw / M_SQRT2) / 2) : 1 + spread * draw;
  }

  SampleSummary round() {
    const FittedNoise* fitted = noise_.fitted;
    const double correlation = fitted != nullptr ? fitted->correlation : noise_.correlation;
    double level =
        2e6 * factorOf(gaussian(), noise_.processSpread, fitted != nullptr ? &fitted->rounds : nullptr);
    if (uniform() < noise_.slowShare) level *= noise_.slowFactor;
    std::vector<double> samples(kSimulatedTrials);
    double drift = gaussian();
    for (double& sample : samples) {
      drift = correlation * drift + std::sqrt(1 - correlation * correlation) * gaussian();
      sample = level * factorOf(drift, noise_.trialSpread, fitted != nullptr ? &fitted->trials : nullptr);
      if (uniform() < noise_.spikes) sample *= 2 + uniform();
    }
    return summarizeSamples(samples);
  }

  /// Rounded to three digits, as KernelBench's are.
  TimingClaim publish(double factor) {
    const SampleSummary measured = round();
    return {.value = std::round(measured.mean * factor / 1e4) * 1e4,
            .slack = 5e3,
            .deviation = std::sqrt(measured.variance()) * factor,
            .samples = kSimulatedTrials,
            .minimum = measured.minimum * factor};
  }

  Verdict verify(const TimingClaim& claim) {
    std::vector<Observation> rounds;
    while (true) {
      const SampleSummary next = round();
      rounds.push_back(Observation::of(next, false, next.mean * noise_.hostShare));
      if (!lookAt(claim, 0.05, rounds)) continue;
      if (const Judgement judgement = judgeClaim(claim, 0.05, rounds); !judgement.isOpen())
        return judgement.outcome.verdict;
    }
  }

  NoiseModel noise_;
  std::mt19937_64 engine_{20260305};
};

struct ErrorRates {
  double falseAlarms = 0;
  /// The worse of records 10% too fast and 10% too slow.
  double falsePasses = 0;
};

/// The six percentages of the manual's row for a model.
std::array<double, 6> statedRates(const NoiseModel& noise) {
  const std::string page = readFile(KIVERIFY_METHOD_PAGE);
  const std::string head = fmt::format("| {} |", noise.name);
  const size_t at = page.find(head);
  std::array<double, 6> rates{};
  auto& [a, b, c, d, e, f] = rates;
  const char* cells = at == std::string::npos ? "" : &page[at + head.size()];
  EXPECT_EQ(std::sscanf(cells, "%lf / %lf | %lf / %lf | %lf / %lf", &a, &b, &c, &d, &e, &f), 6) << head;
  return rates;
}

/// Any change to the rule moves the later draws, so a rate may differ by chance as well as by rounding.
double chanceOf(double percent) {
  return 0.1 + 3 * std::sqrt(std::max(percent * (100 - percent), 10.0) / kSimulatedRecords);
}

ErrorRates simulate(const NoiseModel& noise) {
  Simulation simulation(noise);
  const std::array<double, 6> stated = statedRates(noise);
  std::string row = fmt::format("| {} |", noise.name);
  ErrorRates errors;
  size_t cell = 0;
  for (const double factor : {1.0, 0.9, 1.1}) {
    std::map<Verdict, double> rates = simulation.rates(factor);
    row += fmt::format(" {:.1f} / {:.1f} |", rates[Verdict::reproduced], rates[Verdict::notReproduced]);
    for (const Verdict verdict : {Verdict::reproduced, Verdict::notReproduced}) {
      const bool isRight = (verdict == Verdict::reproduced) == (factor == 1.0);
      const double loss = isRight ? stated[cell] - rates[verdict] : rates[verdict] - stated[cell];
      EXPECT_LE(loss, chanceOf(stated[cell])) << "worse than the manual says: " << row;
      ++cell;
    }
    if (factor == 1.0) {
      errors.falseAlarms = rates[Verdict::notReproduced];
    } else {
      errors.falsePasses = std::max(errors.falsePasses, rates[Verdict::reproduced]);
    }
  }
  fmt::print("{}\n", row);
  return errors;
}

TEST(VerdictSimulation, BothErrorsAreUnderOnePercentWithOneSpeed) {
  for (const NoiseModel& noise : {
           NoiseModel{"steady"},
           NoiseModel{.name = "correlated", .trialSpread = 0.02, .processSpread = 0.01, .correlation = 0.9},
           NoiseModel{.name = "spiky", .spikes = 0.01},
           NoiseModel{.name = "steady, launch-bound", .hostShare = 1},
       }) {
    const ErrorRates errors = simulate(noise);
    EXPECT_LT(errors.falseAlarms, 1) << noise.name;
    EXPECT_LT(errors.falsePasses, 1) << noise.name;
  }
}

TEST(VerdictSimulation, BothErrorsAreUnderOnePercentWithRealTimings) {
  for (const NoiseModel& noise : {
           NoiseModel{.name = "real: copies on an RTX A6000", .fitted = &kRealCopies},
           NoiseModel{.name = "real: LZ4 on an RTX A6000", .fitted = &kRealLz4},
           NoiseModel{.name = "real: convolutions on an A100", .fitted = &kRealConvolutions},
       }) {
    const ErrorRates errors = simulate(noise);
    EXPECT_LT(errors.falseAlarms, 1) << noise.name;
    EXPECT_LT(errors.falsePasses, 1) << noise.name;
  }
}

TEST(VerdictSimulation, FittedQuantilesAreJoinedByStraightLines) {
  EXPECT_DOUBLE_EQ(kRealLz4.rounds.factorAt(0), 0.9633);
  EXPECT_DOUBLE_EQ(kRealLz4.rounds.factorAt(0.625), 1.0107);
  EXPECT_DOUBLE_EQ(kRealLz4.rounds.factorAt(1), 1.0697);
}

TEST(VerdictSimulation, TheGuardsStopFalseAlarmsWithTwoSpeeds) {
  const NoiseModel noise{
      .name = "two speeds, launch-bound", .slowShare = 0.3, .slowFactor = 1.4, .hostShare = 1};
  const ErrorRates guarded = simulate(noise);
  EXPECT_EQ(guarded.falseAlarms, 0);
  EXPECT_LT(guarded.falsePasses, 1);

  for (const NoiseModel& onDevice : {
           NoiseModel{.name = "two speeds, on the device", .slowShare = 0.3, .slowFactor = 1.4},
           NoiseModel{.name = "two speeds, mostly the slow one", .slowShare = 0.7, .slowFactor = 1.4},
       }) {
    const ErrorRates errors = simulate(onDevice);
    EXPECT_LT(errors.falseAlarms, 1) << onDevice.name;
    EXPECT_LT(errors.falsePasses, 1) << onDevice.name;
  }
}

TEST(VerdictSimulation, ARareSecondSpeedIsNoWorseThanTheManualSays) {
  EXPECT_LT(
      simulate({.name = "two speeds, one of them rare", .slowShare = 0.08, .slowFactor = 1.4}).falsePasses,
      1);
}

}  // namespace
}  // namespace ki
