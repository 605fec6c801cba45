#include "rerun/verify/suite.h"

#include <cmath>

#include "model/statistics.h"
#include "rerun/judge/clock.h"
#include "rerun/judge/gaps.h"
#include "rerun/judge/inspection.h"

namespace ki {

std::vector<Job> casesOf(const Job& job) {
  std::vector<Job> cases(std::max<size_t>(job.suite.size(), 1), job);
  for (size_t index = 0; index < job.suite.size(); ++index)
    cases[index].reference.data[std::string(kCaseFile)] = job.suite[index].json;
  return cases;
}

Round scoreOf(std::span<const Round> cases, bool isGeometric) {
  if (cases.size() == 1) return cases[0];
  const auto meanOf = [](const Round& round) {
    return std::max(1.0, summarizeSamples(round.claimed.samplesNs).mean);
  };
  const auto count = static_cast<double>(cases.size());
  double logarithm = 0;
  size_t trials = SIZE_MAX;
  for (const Round& one : cases) {
    if (findEscapedWork(one.claimed) || findClockMismatch(one) || findDisturbance(one)) return one;
    logarithm += std::log(meanOf(one)) / count;
    trials = std::min(trials, one.claimed.samplesNs.size());
  }
  // The gaps that passed for the quickest case pass for any longer time, and each case has met the clock.
  Round score = std::ranges::min(cases, {}, meanOf);
  score.observed.cyclesNs.clear();
  score.observed.readings.clear();
  score.claimed.gapsNs.resize(trials);
  score.claimed.samplesNs.assign(trials, 0);
  score.claimed.hostNs.assign(trials, 0);
  for (const Round& one : cases) {
    const double weight = (isGeometric ? std::exp(logarithm) / meanOf(one) : 1) / count;
    for (size_t trial = 0; trial < trials; ++trial) {
      score.claimed.samplesNs[trial] += weight * one.claimed.samplesNs[trial];
      score.claimed.hostNs[trial] += weight * one.claimed.hostNs[trial];
    }
    std::ranges::copy(one.observed.readings, std::back_inserter(score.observed.readings));
  }
  for (double& sample : score.claimed.samplesNs) sample = std::round(sample);
  return score;
}

}  // namespace ki
