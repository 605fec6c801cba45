#include <gmock/gmock.h>

#include <cstring>

#include "document/json.h"
#include "rerun/device.h"
#include "rerun/element_type.h"
#include "rerun/round.h"
#include "rerun/statistics.h"
#include "rerun/tensor_data.h"

namespace ki {
namespace {

TEST(ElementType, GivesTheBitsOfEachFormat) {
  const std::vector<std::tuple<const char*, double, uint64_t>> cases{{"fp16", 1, 0x3C00},
                                                                     {"fp16", -2, 0xC000},
                                                                     {"fp16", 0, 0},
                                                                     {"fp16", 0x1p-24, 1},
                                                                     {"fp16", 0x1p-14, 0x0400},
                                                                     {"fp16", 1e9, 0x7BFF},
                                                                     {"fp16", 1 + 0x1p-11, 0x3C00},
                                                                     {"fp16", 1 + 0x3p-11, 0x3C02},
                                                                     {"fp16", 1.9999, 0x4000},
                                                                     {"bf16", 3.140625, 0x4049},
                                                                     {"fp8_e4m3", 448, 0x7E},
                                                                     {"fp8_e5m2", -1, 0xBC},
                                                                     {"fp32", 1, 0x3F800000},
                                                                     {"fp64", 1, 0x3FF0000000000000},
                                                                     {"int32", 2.9, 2},
                                                                     {"int64", -1, UINT64_MAX},
                                                                     {"uint8", 300, 255}};
  for (const auto& [dtype, value, bits] : cases) {
    EXPECT_EQ(findElementType(dtype)->encode(value), bits) << dtype << " " << value;
  }
}

std::vector<double> generated(TensorSpec tensor) {
  tensor.dtype = "fp64";
  std::vector<double> values;
  generateTensor(tensor, storageBytes(tensor), [&](std::string_view block) {
    values.resize(values.size() + block.size() / 8);
    std::memcpy(&values[values.size() - block.size() / 8], block.data(), block.size());
  });
  return values;
}

TEST(TensorData, FollowsItsGenerator) {
  const SampleSummary normal = summarizeSamples(
      generated({.shape = {600, 1000}, .generator = "normal", .parameters = {{"mean", 3}, {"std", 2}}}));
  EXPECT_EQ(normal.count, 600000U);
  EXPECT_NEAR(normal.mean, 3, 0.01);
  EXPECT_NEAR(normal.variance(), 4, 0.03);
  const SampleSummary uniform =
      summarizeSamples(generated({.shape = {10000}, .generator = "uniform", .parameters = {{"low", -1}}}));
  EXPECT_NEAR(uniform.minimum, -1, 0.01);
  EXPECT_NEAR(uniform.maximum, 1, 0.01);
  EXPECT_THAT(generated({.shape = {2}, .generator = "ones"}), testing::ElementsAre(1, 1));
}

TEST(TensorData, DependsOnTheSeedOrElseTheName) {
  const auto of = [](const char* name, std::optional<uint64_t> seed) {
    return generated({.name = name, .shape = {8}, .generator = "random", .seed = seed});
  };
  EXPECT_EQ(of("a", 1), of("b", 1));
  EXPECT_NE(of("a", 1), of("a", 2));
  EXPECT_EQ(of("a", {}), of("a", {}));
  EXPECT_NE(of("a", {}), of("b", {}));
}

TEST(TensorData, CoversStridedAndEmptyTensors) {
  EXPECT_THAT(stridesOf({.shape = {2, 3, 4}}), testing::ElementsAre(12, 4, 1));
  EXPECT_EQ(storageBytes({.dtype = "fp16", .shape = {2, 3}, .strides = {10, 2}}), 30U);
  EXPECT_EQ(storageBytes({.dtype = "fp16", .shape = {1LL << 50, 1LL << 50, 0}}), 0U);
}

TEST(TensorData, RefusesWhatItWouldHaveToGuess) {
  for (const TensorSpec& tensor : std::vector<TensorSpec>{
           {.dtype = "fp4", .shape = {1}, .generator = "random"},
           {.dtype = "fp32", .shape = {1}, .generator = "safetensors"},
           {.dtype = "fp32", .shape = {1}, .generator = "normal", .parameters = {{"sigma", 1}}},
           {.dtype = "fp32", .shape = {1}, .generator = "normal", .parameters = {{"std", 1}, {"stddev", 2}}},
           {.dtype = "fp32", .shape = {1}, .generator = "uniform", .parameters = {{"stddev", 1}}},
           {.dtype = "fp32", .shape = {2, 2}, .strides = {1}, .generator = "random"},
           {.dtype = "fp32", .shape = {2}, .strides = {-1}, .generator = "random"},
           {.dtype = "fp32", .shape = {1LL << 50, 1LL << 50}, .generator = "random"}}) {
    EXPECT_TRUE(tensorObstacle(tensor)) << tensor.dtype << " " << tensor.generator;
  }
}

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

TEST(WorkerReply, MustHoldEveryTrial) {
  const auto isRound = [](const std::string& samples) {
    Tree tree;
    const std::string reply =
        R"({"measurement": {"hostNs": [1, 1], "gapsNs": [1, 1], "emptyGapsNs": [1], "samplesNs": )" +
        samples + "}}";
    return std::holds_alternative<Round>(readRound(parseTrustedJson(reply, tree), 2));
  };
  EXPECT_TRUE(isRound("[5, 6]"));
  for (const char* samples : {"[5]", "[5, 6, 7]", "[5, null]", "[5, -6]", "[5, 1e300]", "5"}) {
    EXPECT_FALSE(isRound(samples)) << samples;
  }
}

}  // namespace
}  // namespace ki
