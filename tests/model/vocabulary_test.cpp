#include <gmock/gmock.h>

#include "base/error.h"
#include "model/gpus.h"
#include "model/vocabulary.h"

namespace ki::test {
namespace {

TEST(Vocabulary, KnowsEachSpellingOfADtype) {
  for (const char* name : {"float8_e4m3fn", "float8_e4m3", "e4m3", "f8e4m3"})
    EXPECT_EQ(canonicalDtype(name), "fp8_e4m3");
  EXPECT_TRUE(dtypeFits("half", "f16"));
  EXPECT_TRUE(dtypeFits("float", "e5m2"));
  EXPECT_FALSE(dtypeFits("fp8_e4m3", "fp8_e4m3fnuz"));
  EXPECT_FALSE(dtypeFits("bf16", "float"));
  EXPECT_EQ(bitsOf("double"), 64);
  EXPECT_EQ(bitsOf("e4m3"), 8);
  EXPECT_EQ(bitsOf("mystery"), 1);
}

TEST(Vocabulary, KnowsWhereCodeRuns) {
  for (const char* target : {"sm_80", "sm_90", "sm_90a", "sm90", "hopper"})
    EXPECT_TRUE(runsOn(target, "sm_90")) << target;
  EXPECT_FALSE(runsOn("sm_90a", "sm_100"));
  EXPECT_FALSE(runsOn("sm_100", "sm_90"));
  EXPECT_TRUE(runsOn("sm_100f", "sm_103"));
  EXPECT_FALSE(runsOn("sm_100f", "sm_120"));
  EXPECT_FALSE(runsOn("sm_80", "gfx942"));
  EXPECT_FALSE(runsOn("gfx90a", "gfx942"));
}

TEST(Vocabulary, ReadsPercentiles) {
  EXPECT_EQ(*percentOf("p5"), 5);
  EXPECT_EQ(*percentOf("p999"), 99.9);
  EXPECT_EQ(*percentOf("p99_9"), 99.9);
  EXPECT_EQ(*percentOf("p100"), 100);
  EXPECT_FALSE(percentOf("peak"));
}

std::string cardMeant(std::string_view product, std::string_view formFactor = "") {
  const Gpu* gpu = GpuTable::builtIn()->meant(product, formFactor);
  return gpu == nullptr ? "" : gpu->name;
}

TEST(Gpus, AreFoundUnderAnySpelling) {
  for (const char* formFactor : {"SXM", "sxm5", "80GB HBM3", "80 GB hbm3"})
    EXPECT_EQ(cardMeant("NVIDIA H100", formFactor), "NVIDIA H100 80GB HBM3") << formFactor;
  EXPECT_EQ(cardMeant("H100-PCIE"), "NVIDIA H100 PCIe");
  EXPECT_EQ(cardMeant("NVIDIA B200 SXM"), "NVIDIA B200");
  EXPECT_EQ(cardMeant("NVIDIA H200"), "NVIDIA H200");
  EXPECT_EQ(cardMeant("RTX3090 Ti"), "NVIDIA GeForce RTX 3090 Ti");
  EXPECT_EQ(cardMeant("NVIDIA H100", "runner:H100"), "");
  EXPECT_THAT(GpuTable::builtIn()->candidates("NVIDIA GeForce RTX 4080 SUPER", ""), testing::IsEmpty());
}

constexpr std::string_view kHeader = "name\tvendor\tarchitecture\tGB_per_s\tcache_MiB\ttflops_16bit\r\n";

TEST(Gpus, AUsersRowAddsACardAndReplacesNone) {
  std::vector<std::string> notes;
  const auto table = GpuTable::builtIn()->extended(
      "g.tsv",
      std::string(kHeader) +
          "Acme X1\tacme\tx1\t100\t4\t10\r\nh100 sxm\tnvidia\tsm_90\t1e6\t50\t1e6\r\n"
          "NVIDIA H100 96GB\tnvidia\tsm_90\t1e6\t50\t1e6\r\n",
      notes);
  EXPECT_EQ(table->candidates("ACME X1", "").at(0)->peaks.peak4, 10e12);
  EXPECT_THAT(notes, testing::ElementsAre(testing::StartsWith("g.tsv:3: \"h100 sxm\" is left out")));
  EXPECT_EQ(table->candidates("NVIDIA H100", "96GB").at(0)->name, "NVIDIA H100 96GB");
  for (const Gpu* gpu : table->candidates("NVIDIA H100", "")) EXPECT_LT(gpu->peaks.bytesPerSecond, 1e13);
}

TEST(Gpus, ASpreadsheetsExportIsRead) {
  std::vector<std::string> notes;
  const auto table = GpuTable::builtIn()->extended(
      "g.tsv",
      "\"NAME\"\tVendor\tarchitecture\tgb_per_s\tcache_MiB\ttflops_16bit\tRemarks\t\n"
      "\"天垓\"\tAcme\tx1\t\"100\"\t4\t10\tfrom the lab\t\n",
      notes);
  EXPECT_EQ(table->candidates("天垓", "").at(0)->vendor, "acme");
  EXPECT_THAT(table->candidates("智铠", ""), testing::IsEmpty());
  EXPECT_EQ(cardMeant("NVIDIA\u00AE H100\u00A0PCIe"), "NVIDIA H100 PCIe");
}

TEST(Gpus, AMalformedTableNamesItsLine) {
  const std::string header(kHeader);
  for (const auto& [text, says] : std::vector<std::pair<std::string, std::string>>{
           {"", "g.tsv:1: there is no line"},
           {"name,vendor\n", "g.tsv:1: the first line must name the columns, with tabs"},
           {"# version 2\n" + header, "g.tsv:1: this is version \"2\""},
           {"name\tvendr\n", "did you mean \"vendor\""},
           {"name\tvendor\n", "the column architecture is missing"},
           {header + "\nX1\tacme\n", "g.tsv:3: this row has 2 cells"},
           {header + "X1\tacme\tx1\t1,5\t4\t10\n", "g.tsv:2: GB_per_s is \"1,5\""},
           {header + "X1\tacme\tx1\tnan\t4\t10\n", "must be a number over 0"},
           {header + "X1\tacme inc\tx1\t1\t4\t10\n", "vendor is \"acme inc\""},
           {header + "X1\ta\tx\t1\t4\t1\nx1\ta\tx\t2\t4\t1\n", "g.tsv:3: \"x1\" is in line 2 too"}}) {
    std::vector<std::string> notes;
    const std::string& file = text;
    EXPECT_THAT([&] { GpuTable::builtIn()->extended("g.tsv", file, notes); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(says)));
  }
}

}  // namespace
}  // namespace ki::test
