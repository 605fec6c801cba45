#include <gmock/gmock.h>

#include "rerun/job/device.h"
#include "rerun/job/workload.h"

namespace ki {
namespace {

TEST(ModuleInputs, MatchInAnyOrderButNotInPart) {
  const TensorSpec a{.dtype = "fp32", .shape = {2, 3}};
  const TensorSpec b{.dtype = "int64", .shape = {2}};
  EXPECT_FALSE(inputDifference({a, b}, {b, {.dtype = "fp32"}, a}));
  EXPECT_EQ(inputDifference({a, a}, {a}),
            "the module builds fp32[2, 3], but the workload has fp32[2, 3] and fp32[2, 3]");
}

TEST(Hardware, MatchesByExactNameOnly) {
  const auto matches = [](const RecordedHardware& recorded, const char* name,
                          const char* architecture = "sm_90") {
    return !hardwareDifference(recorded, {.name = name, .architecture = architecture, .memoryBytes = 80e9});
  };
  EXPECT_TRUE(matches({"NVIDIA H100", "PCIe", "sm_90"}, "NVIDIA H100 PCIe"));
  EXPECT_TRUE(matches({"NVIDIA H100", "PCIe", "sm_90a", 85e9}, "NVIDIA H100 PCIe"));
  EXPECT_TRUE(matches({"NVIDIA A100", "SXM4-80GB", "sm_80"}, "NVIDIA A100-SXM4-80GB", "sm_80"));
  EXPECT_TRUE(matches({"NVIDIA L4", "runner:L4", "sm_89"}, "NVIDIA L4", "sm_89"));
  EXPECT_FALSE(matches({"NVIDIA L4", "", "sm_89"}, "NVIDIA L40", "sm_89"));
  EXPECT_FALSE(matches({"NVIDIA H100", "PCIe", "sm_90"}, "NVIDIA H100 80GB HBM3"));
  EXPECT_FALSE(matches({"NVIDIA H100", "80GB HBM3", "sm_90"}, "NVIDIA H100 NVL"));
  EXPECT_FALSE(matches({"NVIDIA H100", "runner:H100", "sm_90"}, "NVIDIA H100"));
  EXPECT_FALSE(matches({"NVIDIA H100", "", "sm_90"}, "NVIDIA H100 PCIe"));
  EXPECT_FALSE(matches({"NVIDIA B200", "", "unknown"}, "NVIDIA B200", "sm_100"));
  EXPECT_FALSE(matches({"NVIDIA H200", "", "sm_90", 40e9}, "NVIDIA H200"));
  EXPECT_FALSE(matches({"NVIDIA H200", "", "sm_90", {}, 8}, "NVIDIA H200"));
}

TEST(Hardware, MatchesUnderItsOtherNames) {
  const std::vector<std::string> cards{
      "NVIDIA H100 80GB HBM3", "NVIDIA H100 PCIe", "NVIDIA H100 NVL", "NVIDIA H100",
      "NVIDIA H200",           "NVIDIA H200 NVL",  "NVIDIA B200",     "NVIDIA A100-SXM4-40GB",
      "NVIDIA A100-SXM4-80GB", "NVIDIA X1 PCIe"};
  const std::vector<std::array<std::string, 3>> cases{
      {"NVIDIA H100", "SXM5", "NVIDIA H100 80GB HBM3"},
      {"NVIDIA H100", "sxm", "NVIDIA H100 80GB HBM3"},
      {"NVIDIA H100 SXM", "", "NVIDIA H100 80GB HBM3"},
      {"NVIDIA H100 80GB HBM3", "SXM5", "NVIDIA H100 80GB HBM3"},
      {"NVIDIA H100", "PCIE", "NVIDIA H100 PCIe"},
      {"NVIDIA H100", "NVL", "NVIDIA H100 NVL"},
      {"NVIDIA H100", "", "NVIDIA H100"},
      {"NVIDIA H100", "SXM9", ""},
      {"NVIDIA H200", "SXM", "NVIDIA H200"},
      {"NVIDIA H200", "NVL", "NVIDIA H200 NVL"},
      {"NVIDIA B200 SXM", "", "NVIDIA B200"},
      {"NVIDIA A100", "SXM4-40GB", "NVIDIA A100-SXM4-40GB"},
      {"NVIDIA A100", "SXM4", ""},
      {"NVIDIA X1", "PCIe", "NVIDIA X1 PCIe"}};
  for (const auto& [product, formFactor, meant] : cases) {
    for (const std::string& card : cards) {
      const Device device{.name = card, .architecture = "sm_90", .memoryBytes = 80e9};
      EXPECT_EQ(!hardwareDifference({product, formFactor, "sm_90"}, device), card == meant)
          << product << " (" << formFactor << ") on " << card;
    }
  }
}

}  // namespace
}  // namespace ki
