#include "sources/kernelbench/module.h"
#include "model/latency.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "base/strings.h"
#include "sources/kernelbench/family.h"
#include "sources/kernelbench/timings.h"

namespace ki::kernelbench {
namespace {

/// "x fp32[n=4,3] stride=2", or "line 3: <reason>".
std::string reading(std::string_view source) {
  const auto read = readModule(source);
  if (!read) return read.error();
  std::vector<std::string> parts;
  for (const InputTensor& input : read->inputs) {
    std::vector<std::string> shape;
    shape.reserve(input.shape.size());
    for (const auto& [size, axis] : input.shape)
      shape.push_back(fmt::format("{}{}{}", axis, axis.empty() ? "" : "=", size));
    parts.push_back(fmt::format("{} {}[{}]", input.name, input.dtype, fmt::join(shape, ",")));
  }
  for (const auto& [name, value] : read->scalars) parts.push_back(fmt::format("{}={}", name, value));
  return fmt::format("{}", fmt::join(parts, " "));
}

std::string withConstants(std::string_view constants, std::string_view size = "n") {
  return reading(fmt::format("{}\ndef get_inputs():\n  x = torch.rand({})\n", constants, size));
}

std::string withBody(std::string_view body) {
  return reading(fmt::format("n = 4\ndef get_inputs():\n  {}\n", replaceAll(body, "\n", "\n  ")));
}

std::string withInit(std::string_view constants, std::string_view body) {
  return withConstants(fmt::format("n = 4\n{}\ndef get_init_inputs():\n  {}", constants, body));
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Module, ComputesIntegersAsPythonDoes) {
  EXPECT_EQ(withConstants("n = 2 + 3 * 4 - (1 + 1)"), "x fp32[n=12]");
  EXPECT_EQ(withConstants("n = 7 / 2 + 1_000"), "x fp32[n=1003]");
  EXPECT_EQ(withConstants("n = -7 // 2 + 10"), "x fp32[n=6]");
  EXPECT_EQ(withConstants("n = -7 % 5"), "x fp32[n=3]");
  EXPECT_EQ(withConstants("a, b = 1, 2\na, b = b, a", "a, b"), "x fp32[a=2,b=1]");
  EXPECT_EQ(withConstants("n = 2\nn = n * n"), "x fp32[n=4]");
}

TEST(Module, TakesNoSizeThatItCannotCompute) {
  for (const std::string_view value :
       {"1 // 0", "1 % 0", "2 ** 3", "3 - 3", "True", "f(1)", "4 if a else 5", "'4'", "1j",
        "4294967296 * 4294967296", "9007199254740991 + 1", "1e999", "m", ""}) {
    EXPECT_TRUE(withConstants(fmt::format("n = {}", value)).starts_with("line 3: \"n\" is not a constant"))
        << value;
  }
  for (const std::string_view value : {"0", "-1", "4.0", "9007199254740993"}) {
    EXPECT_TRUE(withConstants(fmt::format("n = {}", value)).starts_with("line 3: a size is not a positive"))
        << value;
  }
}

TEST(Module, ForgetsAConstantThatIsChangedOutsideTheGrammar) {
  for (const std::string_view change :
       {"n *= 2", "n = f()", "a = 1; n = 8", "n: int = 8", "if a: n = 8", "del n", "for n in a: pass",
        "from a import n", "import a as n", "print(n := 8)"}) {
    EXPECT_EQ(withConstants(fmt::format("n = 4\n{}", change)),
              "line 4: \"n\" is changed on line 2, outside the grammar")
        << change;
  }
  EXPECT_EQ(withConstants("n = 4\nif a:\n  n = 8"),
            "line 5: \"n\" is changed on line 3, outside the grammar");
  EXPECT_EQ(withConstants("n = [4]\nn.append(2)"), "line 4: \"n\" is changed on line 2, outside the grammar");
  EXPECT_EQ(withBody("n = 8\nx = torch.rand(n)"), "line 4: \"n\" is changed on line 3, outside the grammar");
}

TEST(Module, KeepsAConstantThatIsOnlyMentioned) {
  for (const std::string_view mention :
       {"# n = 8", "'''\nn = 8\n'''", "s = r'\\'n = 8'", "f(a,\nn = 8)", "a[n] = 8", "a.n = 8",
        "if n == 8: a = 1", "class A:\n  n = 8", "def f(n=8):\n  n = 8",
        "if __name__ == '__main__':\n  n = 8", "assert n >= 1"}) {
    EXPECT_EQ(withConstants(fmt::format("n = 4\n{}", mention)), "x fp32[n=4]") << mention;
  }
}

TEST(Module, ReadsEveryLayoutOfTheSameCode) {
  const std::string plain = "n = 4\ndef get_inputs():\n    x = torch.rand(n, 3)\n    return [x]\n";
  for (const std::string& text :
       {replaceAll(plain, "\n", "\r\n"), replaceAll(plain, "\n", "\r"), "\xEF\xBB\xBF" + plain,
        replaceAll(plain, "    ", "\t"), replaceAll(plain, "= ", "= \\\n"),
        replaceAll(plain, ", 3", ", # (\n3,\n"), replaceAll(plain, ")\n    r", "); r"),
        replaceAll(plain, "():\n   ", "() -> list:"), replaceAll(plain, "x =", "x: torch.Tensor =")}) {
    EXPECT_EQ(reading(text), "x fp32[n=4,3]") << text;
  }
}

TEST(Module, NamesAndTypesItsInputs) {
  EXPECT_EQ(withBody("A, B = torch.rand(n), torch.randn(2)"), "a fp32[n=4] b fp32[2]");
  EXPECT_EQ(withBody("x = torch.rand(n).half() * 2 + torch.rand(1)"), "x fp16[n=4] input_2 fp32[1]");
  EXPECT_EQ(withBody("x = torch.rand(size=[n], dtype=torch.double).cuda()"), "x fp64[n=4]");
  EXPECT_EQ(withBody("x = (torch.rand(n) * 2).to('cuda', torch.int8).to(device)"), "x int8[n=4]");
  EXPECT_EQ(withBody("x = torch.randint(0, 2, size=(n,)).to(dtype=torch.bool)"), "x bool[n=4]");
  EXPECT_EQ(withBody("return [torch.rand(n)]\ntorch.rand(2)"), "input_1 fp32[n=4]");
}

TEST(Module, NeverGuessesAnInput) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"return [torch.rand(n) for _ in range(2)]", "line 3: \"for\" is outside the grammar here"},
      {"return [torch.rand(n) > 0.5]", "line 3: \">\" is outside the grammar here"},
      {"return [torch.rand(n)] * 2", "line 3: a list of inputs is repeated"},
      {"for i in a:\n  b.append(torch.rand(n))", "line 4: a tensor is drawn in a loop or another block"},
      {"return [torch.rand(n, 2).t()]", "line 3: the tensor's shape is changed by t"},
      {"return [torch.rand(n)[0]]", "line 3: the tensor's shape is changed by an index"},
      {"return [torch.rand(n), torch.zeros(n)]",
       "line 3: a tensor comes from torch.zeros, not rand, randn or randint"},
      {"return [torch.randint(2, (n,))]", "line 3: randint's size is not its third argument"},
      {"return [torch.rand(n).to(kind)]",
       "line 3: the dtype is not one of torch's own, such as torch.float16"},
      {"f = torch.rand", "line 3: torch.rand is named without being called"},
      {"return [torch.rand()]", "line 3: the tensor has no size"},
      {"x = torch.rand(n)\nX = torch.rand(n)", "two inputs are named \"x\""},
      {"_x = torch.rand(n)", "a manifest cannot hold the name \"_x\""},
      {"return []", "get_inputs() draws no tensor with torch.rand, randn or randint"},
  };
  for (const auto& [body, fault] : cases) EXPECT_EQ(withBody(body), fault);
  EXPECT_EQ(withConstants("n = 4\nshape = (n,)\nn = 8", "n, *shape"), "the axis \"n\" is both 8 and 4");
  EXPECT_EQ(withConstants("out = 4", "out"), "the axis \"out\" is kept for the output");
  EXPECT_EQ(reading(""), "it does not define get_inputs()");
  EXPECT_EQ(reading("def get_inputs(n=2): pass"), "line 1: get_inputs() takes parameters");
}

TEST(Module, TakesScalarsFromTheReturnedListAlone) {
  EXPECT_EQ(withInit("a, B, c = 0, -1.5, True", "return [n, a, B, c, a, 7]"), "x fp32[n=4] a=0 b=-1.5");
  EXPECT_EQ(withInit("a, b = 1, 2", "return [(a, b), f(a), a + b, [a], a if b else a]"), "x fp32[n=4]");
  EXPECT_EQ(withInit("a = 1", "return a"), "x fp32[n=4]");
  EXPECT_EQ(withInit("a = 1\na += 1", "return [a]"),
            "line 5: \"a\" is changed on line 3, outside the grammar");
  EXPECT_EQ(withInit("a, A = 1.5, 2.5", "return [a, A]"), "line 4: two scalars are named \"a\"");
}

TEST(Module, NamesTheLineOfBrokenText) {
  EXPECT_EQ(reading("\na = 'b\n'"), "line 2: this string is never closed");
  EXPECT_EQ(reading("'''\n\n'''\na = (1,\n2"), "line 4: this ( is never closed");
  EXPECT_EQ(reading("a = (1]"), "line 1: this ] closes nothing");
  EXPECT_EQ(reading("a \\ b"), "line 1: a backslash must end its line");
  EXPECT_EQ(reading(std::string("a\0", 2)), "line 1: Python in UTF-8 has no control byte 0x00");
}

TEST(Module, BoundsItsDepthAndGrowth) {
  for (const std::string& size :
       {repeated("-", 100000) + "1", repeated("1+", 100000) + "1", "n" + repeated(".a", 100000),
        repeated("2**", 100000) + "1", repeated("(", 150) + "1" + repeated(")", 150)}) {
    EXPECT_EQ(withConstants("", size), "line 3: the expression is nested too deeply");
  }
  EXPECT_EQ(withBody(repeated("torch.rand(n),", 1001)), "line 3: there are over 1000 inputs");
  EXPECT_EQ(reading(repeated("a,", 20000) + "=" + repeated("1,", 20000)),
            "line 1: there are too many constants, or a name is too long");
  EXPECT_EQ(reading(repeated("[", 100000)), "line 1: the brackets are nested too deeply");
  EXPECT_EQ(withConstants("n = (1,)" + repeated("\nn = (*n, *n)", 99)),
            "line 102: \"n\" is changed on line 100, outside the grammar");
}

TEST(Module, GivesOnlyPositiveSizesForDamagedText) {
  const std::string whole =
      "a = b = 2 * 3\nc, d = (a, 4), -1.5\ndef get_inputs():\n  x = torch.rand(a, *c).to(torch.half)\n"
      "  return [x, torch.randint(0, 2, (b,))]\ndef get_init_inputs():\n  return [d, 'e']\n";
  std::mt19937 random(1);
  size_t readable = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string text = whole;
    for (int edit = 0; edit < 2; ++edit) {
      text.replace(random() % text.size(), random() % 4, whole.substr(random() % whole.size(), random() % 6));
    }
    const auto read = readModule(text);
    if (!read) continue;
    ++readable;
    for (const InputTensor& input : read->inputs) {
      for (const Dimension& dimension : input.shape) ASSERT_GT(dimension.size, 0) << text;
    }
  }
  EXPECT_GT(readable, 1000U);
}

TEST(Family, IsDecidedByTheFirstWordWithAClue) {
  const std::vector<std::pair<std::string, std::string>> cases = {{"1_Softmax_Conv2d.py", "softmax"},
                                                                  {"1_ConvSoftmax.py", "conv"},
                                                                  {"1_LayerNorm.py", "layernorm"},
                                                                  {"1_L2Norm_.py", "normalization"},
                                                                  {"1_BMM.py", "gemm"},
                                                                  {"1_Summary.py", "other"},
                                                                  {"1_KLDivLoss.py", "kl-divergence"},
                                                                  {"1_Wrinkle.py", "other"},
                                                                  {"1_CrossEntropyLoss.py", "cross-entropy"},
                                                                  {"1_masked_cumsum.py", "scan"},
                                                                  {"1_Max_Pooling.py", "reduction"},
                                                                  {"1_GELU.py", "activation"}};
  for (const auto& [name, family] : cases) EXPECT_EQ(familyOf("level1", name), family) << name;
  EXPECT_EQ(familyOf("level3", "1_Attention.py"), "model");
}

std::string entryObstacle(std::string_view from, std::string_view to) {
  const std::string_view good =
      R"({"level1": {"a.py": {"mean": 2, "std": 0, "min": 1, "max": 3, "num_trials": 9, "hardware": "g"}}})";
  const OrObstacle<> usable = readTimingFile(replaceAll(good, from, to)).entries.at(0).usable;
  return usable ? "" : usable.error();
}

TEST(Timings, SayWhatIsWrongWithAnEntry) {
  EXPECT_EQ(entryObstacle("{\"level1", "\xEF\xBB\xBF{\"level1"), "");
  EXPECT_EQ(entryObstacle("\"std\"", "\"sd\""), "it has no \"std\"");
  EXPECT_EQ(entryObstacle(": 0", ": -1"), "its \"std\" is the number -1, not a time in milliseconds");
  EXPECT_EQ(entryObstacle(": 3", ": 1e10"),
            "its \"max\" is the number 10000000000, not a time in milliseconds");
  EXPECT_EQ(entryObstacle(": 9", ": 0.5"), "its \"num_trials\" is the number 0.5, not a count");
  EXPECT_EQ(entryObstacle(": 2", ": 4"), "its mean of 4 is not between its min of 1 and its max of 3");
  EXPECT_TRUE(contains(entryObstacle(": 2", ": NaN"), "\"NaN\", not a time"));
}

TEST(Timings, SayWhatIsWrongWithAFile) {
  EXPECT_TRUE(readTimingFile("{\n\"level1\": {").obstacles.at(0).starts_with("line 2, column "));
  EXPECT_TRUE(
      readTimingFile("{\"level1\": {},\n\"level1\": {}}").obstacles.at(0).starts_with("line 2, column 1"));
  EXPECT_TRUE(readTimingFile(R"({"level1": {"a.py": {"mean": 2,5}}})").entries.empty());
  EXPECT_EQ(readTimingFile("[]").obstacles.at(0), "it is not an object that holds level1, level2 or level3");
  EXPECT_EQ(readTimingFile(R"({"level4": {}})").obstacles.at(0),
            "\"level4\" is not level1, level2 or level3");
  EXPECT_EQ(readTimingFile(R"({"level1": []})").obstacles.at(0), "level1 is a list, not an object");
}

TEST(Timings, RoundHalfUp) {
  EXPECT_EQ(toNanoseconds(2.5e-6), 3);
  EXPECT_EQ(toNanoseconds(8.2), 8200000);
}

}  // namespace
}  // namespace ki::kernelbench
