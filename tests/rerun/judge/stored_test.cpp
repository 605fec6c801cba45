// Evidence that a released build wrote gives its verdict again, with no process started.

#include <gmock/gmock.h>

#include "base/file.h"
#include "document/json.h"
#include "rerun/judge/judge.h"
#include "rerun/plan/plan.h"
#include "support/files.h"

namespace ki {
namespace {

std::vector<double> storedNumbers(Node list) {
  std::vector<double> numbers;
  for (const Node item : list.items()) numbers.push_back(*item.figure());
  return numbers;
}

Round storedRound(Node stored) {
  Round round{
      {.device = Device{.driver = std::string(stored["device"]["driver"].text())},
       .before = {stored["before"]["utilizationPercent"].figure(), stored["before"]["usedBytes"].figure()}},
      {storedNumbers(stored["samplesNs"]), storedNumbers(stored["hostNs"]), storedNumbers(stored["gapsNs"]),
       storedNumbers(stored["emptyGapsNs"]), storedNumbers(stored["fillsNs"])}};
  for (const Node one : stored["readings"].items()) {
    round.observed.readings.push_back({one["smClockMHz"].figure(), one["memoryClockMHz"].figure(),
                                       one["temperatureC"].figure(), one["powerLimitWatts"].figure(),
                                       one["clockReasons"].figure(), one["processes"].figure()});
  }
  return round;
}

std::shared_ptr<const Calibration> storedCalibration(Node stored) {
  if (!stored.isObject()) return nullptr;
  auto calibration = std::make_shared<Calibration>();
  for (size_t kernel = 0; kernel < kCalibrationKernels.size(); ++kernel)
    calibration->rounds[kernel] = storedRound(stored[kCalibrationKernels[kernel]]);
  return calibration;
}

Measurements storedMeasurements(Node samples) {
  const Node calibration = samples["calibration"];
  Measurements measured{.calibration = CalibrationRecord{storedCalibration(calibration["first"]),
                                                         storedCalibration(calibration["before"]),
                                                         storedCalibration(calibration["after"])}};
  for (const Node round : samples["rounds"].items()) measured.rounds.push_back(storedRound(round));
  return measured;
}

TEST(StoredEvidence, GivesTheStoredVerdict) {
  const std::string root = test::sourcePath("fixtures/released");
  std::multiset<std::string> reasons;
  for (const std::string release : {"/v1", "/2f5c312"}) {
    const SharedSettings settings;
    const CheckedRecords records(discover({root + release + "/records"}), settings, 1);
    const Plan plan =
        planRuns(records, {settings, SourceFiles({root + release}), SharedEnvironment({}, {}, false)}, {});
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root + release)) {
      if (entry.path().filename() != "result.json") continue;
      std::array<Tree, 2> trees;
      const Node stored = parseTrustedJson(readFile(entry.path()), trees[0])["results"].item(0);
      const Node samples = parseTrustedJson(readFile(entry.path().parent_path() / "samples.json"), trees[1]);
      const auto run =
          std::ranges::find(plan.runs, Digest::parse(samples["runDigest"].text()), &RunPlan::run);
      ASSERT_NE(run, plan.runs.end()) << entry.path();
      const Judgement judgement = judge(*run, storedMeasurements(samples), {});
      EXPECT_EQ(nameOf(judgement.outcome.verdict), stored["verdict"].text()) << entry.path();
      EXPECT_EQ(judgement.outcome.message, stored["message"].text());
      EXPECT_EQ(std::round(*judgement.measured), *stored["measuredNs"].figure());
      reasons.emplace(nameOf(judgement.outcome.reason));
    }
  }
  EXPECT_THAT(reasons, testing::IsSupersetOf({"", "slower", "throttled"}));
}

}  // namespace
}  // namespace ki
