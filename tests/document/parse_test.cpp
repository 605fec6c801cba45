#include "document/parse.h"

#include <gmock/gmock.h>

#include "base/strings.h"
#include "identity/canonical.h"
#include "support/files.h"
#include "support/linting.h"
#include "support/sample.h"

namespace ki::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

/// The first document as canonical JSON, or "rule: message" for the first error.
std::string readAs(std::string_view text, Extension extension = Extension::yaml) {
  Tree tree;
  const Parsed parsed = parseText(text, extension, tree);
  if (parsed.failure) return "refused: " + parsed.failure->message;
  for (const Problem& problem : parsed.problems) {
    if (problem.rule != InputRule::nonStandardJson) return "refused: " + problem.message;
  }
  return canonical(tree.root());
}

TEST(Json, NumbersKeepEveryDigit) {
  EXPECT_EQ(readAs("[0.9187219868413551, 0e-23, 1e-325, 1.0, -0, 9007199254740993]"),
            "[0.9187219868413551,0,0,1,0,9007199254740992]");
}

TEST(Json, WhatRapidJsonLetsThroughIsRefused) {
  EXPECT_THAT(readAs(R"({"a": 1, "\u0061": 2})"), HasSubstr("is repeated"));
  EXPECT_THAT(readAs(R"(["\udc00"])", Extension::json), HasSubstr("half of a surrogate pair"));
  EXPECT_THAT(readAs("{}\0junk"s, Extension::json), HasSubstr("more text follows"));
  EXPECT_EQ(readAs(R"(["\\udc00", "\ud83d\ude00"])"), R"(["\\udc00","😀"])");
}

TEST(Json, ARawControlCharacterIsRefusedAtAnyPlaceInAString) {
  for (const char control : {'\x01', '\x19', '\x1A', '\x1F'}) {
    for (size_t at = 0; at < 300; ++at) {
      const std::string text = "[\"" + std::string(300, 'a').insert(at, 1, control) + "\"]";
      ASSERT_THAT(readAs(text, Extension::json), HasSubstr("holds a control character")) << at;
    }
  }
}

TEST(Json, KeysThatAreAlikeAtBothEndsAreToldApart) {
  EXPECT_EQ(readAs(R"({"axb": 1, "ayb": 2, "": 3})"), R"({"":3,"axb":1,"ayb":2})");
  EXPECT_THAT(readAs(R"({"axb": 1, "ayb": 2, "axb": 3})"), HasSubstr("is repeated"));
}

TEST(Json, WhatOnlyYamlReadsIsReadAsYaml) {
  EXPECT_EQ(readAs("{a: 'x', \"b\": 03, # why\n \"c\": [+3, 0x3,],}", Extension::json),
            R"({"a":"x","b":3,"c":[3,3]})");
  EXPECT_THAT(readAs("{\"a\": 1, // why\n\"b\": 2}", Extension::json), HasSubstr("JSON has no comments"));
  EXPECT_THAT(readAs("hello", Extension::json), HasSubstr("expected a JSON value"));
}

TEST(Yaml, ScalarsFollowTheCoreSchema) {
  EXPECT_EQ(readAs("[12, '12', 010, 0o10, 0x10, 13.1, .5, 1e3, True, ~]"),
            R"([12,"12",10,8,16,13.1,0.5,1000,true,null])");
  EXPECT_EQ(readAs("[yes, off, 1_000, 0b11, -0x1, 2026-01-02, 13.1.0, !!str 13.1]"),
            R"(["yes","off","1_000","0b11","-0x1","2026-01-02","13.1.0","13.1"])");
}

TEST(Yaml, AKeyIsTextIfItReadsAsItIsWritten) {
  EXPECT_EQ(readAs("12: x\nyes: y\n<<: z"), R"({"12":"x","<<":"z","yes":"y"})");
  for (const char* key : {"010", "1.50", "True", "~", "[a]"})
    EXPECT_THAT(readAs(key + ": x"s), HasSubstr("refused")) << key;
  EXPECT_THAT(readAs("a: 1\n'a': 2"), HasSubstr("is repeated"));
}

TEST(Yaml, StringsFoldAndEscape) {
  EXPECT_EQ(readAs("a: >\n  x\n  y\nb: 'it''s'\nc: \"\\x41\\/\"\nd: |\n  z"),
            R"({"a":"x y\n","b":"it's","c":"A/","d":"z\n"})");
}

TEST(Yaml, AnAliasToAMappingWorksAndDoesNotMerge) {
  EXPECT_EQ(readAs("a: &m {x: &s [1]}\nb: *m\nc: {<<: *s}"),
            R"({"a":{"x":[1]},"b":{"x":[1]},"c":{"<<":[1]}})");
  EXPECT_THAT(readAs("a: *m"), HasSubstr("has no anchor"));
  EXPECT_THAT(readAs("a: &m {b: *m}"), HasSubstr("inside the node"));
}

TEST(Yaml, AnAnchorHas99Uses) {
  const auto uses = [](size_t count) {
    return "[&a x" + replaceAll(std::string(count, '.'), ".", ", *a") + "]";
  };
  EXPECT_THAT(readAs(uses(99)), testing::StartsWith("[\"x\""));
  EXPECT_THAT(readAs(uses(100)), HasSubstr("over 99 times"));
}

TEST(Yaml, WhatTheRegistryReadsOtherwiseIsRefused) {
  for (const char* text : {"a: !!int '1'", "%YAML 1.1\n---\na: 1", "a: b\u2028c", "a: 1\rb: 2", "{?a: 1}",
                           "a:\n>\n b", "a: \"b\\\n\n c\"", "{\r\"a\": 1}", "a: [1,\n\uFEFF 2]", "a: 'x'#c",
                           "a:\n  b: [1,\n  2]", "a:\n  b: 'x\n  y'"}) {
    EXPECT_THAT(readAs(text), HasSubstr("refused")) << text;
  }
  EXPECT_EQ(readAs("%YAML 1.2\n---\na:\n- {\n  b: 1, # c\n}\n- [x,\n y]\n...\n"),
            R"({"a":[{"b":1},["x","y"]]})");
}

TEST(Encoding, TheFirstByteThatIsNotUtf8IsNamed) {
  EXPECT_THAT(readAs("\xFF\xFE{\0}\0"s), HasSubstr("not UTF-8 at the byte 0xFF"));
  EXPECT_THAT(readAs("\0{\0}"s), HasSubstr("not UTF-8 at the byte 0x00"));
  EXPECT_THAT(readAs("a: caf\xE9"), HasSubstr("not UTF-8 at the byte 0xE9"));
  EXPECT_THAT(readAs("\x1F\x8B\x08"), HasSubstr("gzip"));
}

TEST(Encoding, ABomCrlfAndZstdChangeNothing) {
  const std::string text = yamlEnvironment("compiler: |\n      a\n      b");
  const std::string digest = digestOf(text, "a.yaml");
  ASSERT_NE(digest, "");
  EXPECT_EQ(digestOf("\xEF\xBB\xBF" + text, "a.yaml"), digest);
  EXPECT_EQ(digestOf(replaceAll(text, "\n", "\r\n"), "A.YML"), digest);
  EXPECT_EQ(digestOf(compressed(text.substr(0, 9)) + compressed(text.substr(9)), "no-extension"), digest);
}

TEST(Positions, ColumnsCountCodePointsAfterTheBom) {
  const std::string json = manifestOf("SoftwareProject", R"({"name":"é😀","kind":7})");
  EXPECT_THAT(positionsOf(lintText("\xEF\xBB\xBF" + json)), ElementsAre("schema 1:118"));
  EXPECT_THAT(positionsOf(lintText(yamlEnvironment("{kernel: é😀, driver: 7}"), "a.yaml")),
              ElementsAre("schema 7:26"));
}

TEST(Positions, ABadSecondYamlDocumentIsFoundWithEitherLineEnd) {
  const std::string text = yamlEnvironment("driver: a") + "---\n" + yamlEnvironment("drivr: a");
  for (const char* end : {"\n", "\r\n"}) {
    EXPECT_THAT(positionsOf(lintText(replaceAll(text, "\n", end), "a.yaml")),
                ElementsAre("multiple-documents 8:1", "schema 15:5"));
  }
}

}  // namespace
}  // namespace ki::test
