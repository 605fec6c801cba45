#include <gmock/gmock.h>

#include <regex>

#include "base/number.h"
#include "base/strings.h"
#include "document/json.h"
#include "schema/duration.h"
#include "schema/instant.h"
#include "schema/manifest.h"
#include "schema/patterns.h"
#include "schema/source.h"
#include "schema/url.h"
#include "support/files.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

/// "message | help" of each schema finding on the sample, with one piece of it replaced.
std::string verdictOn(std::string_view from, std::string_view to) {
  static const std::string kSample = sample();
  std::string verdict;
  for (const Finding& finding : lintText(edited(kSample, from, to), "a.yaml", inputRules()).findings)
    verdict += finding.message + " | " + finding.help;
  return verdict;
}

TEST(Schema, EachClassOfViolationSaysWhatWasFoundAndWhatToDo) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"          samples: 100", "          samples: \"12\"",
       "expected a whole number, found the string \"12\" | remove the quotes"},
      {"          samples: 100", "          samples: 1.5", "round it to 2"},
      {"          samples: 100", "          samples: 0", "expected at least 1, found the number 0"},
      {"          samples: 100", "          samples: 9007199254740992", "at most 9007199254740991"},
      {"{version: \"1.0\"}", "{commit: 61e9540}", "| quote it"},
      {"\"580.1\"", "580.1", "expected a string, found the number 580.1 | quote it"},
      {"\"580.1\"", "~", "null is never a value"},
      {"value: 14400", "value: .nan", "not finite"},
      {"value: 14400", "value: '14,4'", "decimal comma"},
      {"status: passed", "status: pased", "did you mean \"passed\"?"},
      {"status: passed", "", "the field \"status\" is missing"},
      {"kind: BenchmarkRun", "kind: benchmarkrun", "did you mean \"BenchmarkRun\"?"},
      {"v1alpha1", "v1", "expected \"kernelindex.dev/v1alpha1\""},
      {"{m: 8192}", "{M: 8192}", "as the key | write \"m\""},
      {"family: gemm", "family: \"gemm\\n\"", "write \"gemm\""},
      {"[1597178, 1602822]", "[1597178]", "expected exactly 2 items, found 1"},
      {"mean: 1600000", "mean: 8.2 ms", "write 8200000"},
      {"mean: 1600000", "", "a latency needs a median or a mean"},
      {", value: 4096", "", "a constant axis needs a value"},
      {"name: alpha,", "name: alpha, tensor: {shape: [1], dtype: fp32},", "exactly one of tensor and scalar"},
      {"38:15Z", "38:15+01:00", "an offset is not allowed"},
      {"\"580.1\"", replaceAll(std::string(51, '.'), ".", "😀"), "at most 100 characters, found 102"},
      {"\"580.1\"", "\"\\0" + std::string(100, 'x') + "\"", "at most 100 characters, found 101"},
      {"software: {driver: \"580.1\"}",
       "software: {}\n        settings: {environmentVariables: {__proto__: x}}", "drop it in silence"},
  };
  for (const auto& [from, to, expected] : cases)
    EXPECT_THAT(verdictOn(from, to), testing::HasSubstr(expected)) << to;
}

TEST(Schema, OrdinarySpellingsAreAccepted) {
  for (const char* count : {"12", "12.0", "1.2e1"})
    EXPECT_EQ(verdictOn("          samples: 100", std::string("          samples: ") + count), "");
  EXPECT_EQ(verdictOn("mean: 1600000", "mean: 4.35 ms"), "");
  EXPECT_EQ(verdictOn("\"580.1\"", "2026-01-02"), "");
  EXPECT_EQ(verdictOn("\"580.1\"", replaceAll(std::string(50, '.'), ".", "😀")), "");
}

TEST(Schema, Durations) {
  EXPECT_EQ(parseDuration("5\u00A0\u00B5s"), 5000);
  EXPECT_EQ(parseDuration("1.5s"), 1.5e9);
  EXPECT_FALSE(isSafeInteger(parseDuration("8.2 ms").value_or(0)));
  for (const char* text :
       {"5", "5  ms", " 5 ms", ".5 ms", "5. ms", "1e3 ns", "-5 ms", "5 MS", "5 \u03BCs", ""})
    EXPECT_FALSE(parseDuration(text)) << text;
}

TEST(Schema, Instants) {
  EXPECT_EQ(parseInstant("1970-01-02T00:00Z"), 86400000);
  EXPECT_EQ(parseInstant("2024-02-29T00:00:01.5Z"), 1709164801500);
  for (const char* text : {"2026-02-29T00:00Z", "2100-02-29T00:00Z", "2016-12-31T23:59:60Z",
                           "2026-01-02T24:00Z", "2026-01-02", "2026-01-02T03:04.5Z", "2026-01-02t03:04Z"}) {
    EXPECT_FALSE(parseInstant(text)) << text;
  }
}

TEST(Schema, Urls) {
  for (const char* text : {"https://x.example", "https://u:p@x.example:65535/a b/é?q#f", "https://192.0.2.1",
                           "https://[2001:db8::1]:8"}) {
    EXPECT_TRUE(checkUrl(text)) << text;
  }
  for (const char* text :
       {"http://x.example", "https://", "https://u@", "https://x.example:65536", "https://x y.example",
        "https://192.0.2.256", "https://x.example.1", "https://[2001:db8::1", "https://x.example/ ",
        "https://x.example/\n", "https://bü.example"}) {
    EXPECT_FALSE(checkUrl(text)) << text;
  }
}

void checkDescribed(Node node, const std::string& where) {
  for (const Field property : node["properties"].fields()) {
    EXPECT_TRUE(property.value["description"].isString()) << where << " " << property.key;
  }
  for (const Field field : node.fields()) {
    if (field.key != "allOf") checkDescribed(field.value, where);
  }
}

TEST(Schema, EveryKindCompilesAndDescribesEachField) {
  for (const std::string_view name : kindNames()) {
    Tree tree;
    const Node schema = bundleSchema(schemaName(parseKind(name).value_or(Kind::run)), tree);
    EXPECT_EQ(schema["title"].text(), name);
    checkDescribed(schema, std::string(name));
    EXPECT_EQ(validateManifest(parseTrustedJson(manifestOf(name, "7"), tree)).size(), 1U) << name;
  }
}

// valijson 1.1 takes a schema that is written out under propertyNames for that of the whole object.
TEST(Schema, EverySchemaOfKeysIsAReference) {
  const std::regex writtenOut(R"("propertyNames":\s*\{(?!\s*"\$ref"))");
  for (const std::string_view name : kindNames())
    EXPECT_FALSE(std::regex_search(schemaNamed(std::string(name)), writtenOut)) << name;
}

TEST(Schema, TheMatchersAgreeWithTheirPatterns) {
  constexpr std::string_view kAlphabet = "az09_-.A *";
  for (const char* source :
       {"^[a-z][a-z0-9_]*$", "^[a-z0-9][a-z0-9-]*$", "^[a-z0-9][a-z0-9._-]*$", R"(^[a-z0-9_+\-*%/() ]+$)"}) {
    const std::regex pattern(source);
    for (size_t code = 0; code < 2000; ++code) {
      std::string text;
      for (size_t rest = code; rest > 0; rest = (rest - 1) / kAlphabet.size())
        text += kAlphabet[(rest - 1) % kAlphabet.size()];
      ASSERT_EQ(patternFor(source).matches(text), std::regex_search(text, pattern)) << source << " " << text;
    }
  }
}

}  // namespace
}  // namespace ki::test
