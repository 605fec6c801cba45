#include <gmock/gmock.h>

#include "model/statistics.h"
#include "rerun/job/element_type.h"
#include "rerun/job/tensor_data.h"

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
    EXPECT_EQ(timer::encode(recipeOf({.dtype = dtype, .generator = "zeros"}, 0), value), bits)
        << dtype << " " << value;
  }
}

std::vector<double> generated(TensorSpec tensor, uint64_t seed = 0) {
  tensor.dtype = "fp64";
  std::vector<double> values(storageBytes(tensor) / sizeof(double));
  timer::drawElements(values.data(), recipeOf(tensor, seed), 0, 1);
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
  EXPECT_NE(of("a", 1), generated({.name = "a", .shape = {8}, .generator = "random", .seed = 1}, 7));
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

}  // namespace
}  // namespace ki
