#include "document/tool_json.h"

#include <gtest/gtest.h>

#include "document/csv.h"
#include "document/json.h"
#include "document/json_writer.h"

namespace ki {
namespace {

std::string toolJsonOf(std::string_view text) {
  Tree tree;
  const OrObstacle<Node> root = parseToolJson(text, tree);
  return root ? JsonWriter().value(*root).finish() : root.error();
}

TEST(ToolJson, ReadsNanAndInfinityAsStrings) {
  EXPECT_EQ(toolJsonOf(R"([NaN, -Infinity, Infinity, 1.5, "NaN"])"),
            "[\"NaN\",\"-Infinity\",\"Infinity\",1.5,\"NaN\"]\n");
  Tree tree;
  EXPECT_TRUE(parseJson("[NaN]", tree));
  EXPECT_FALSE(scanJson("[NaN]"));
}

TEST(ToolJson, PlacesAnObstacleAfterANan) {
  EXPECT_EQ(toolJsonOf("[NaN,\n 1,]"), "line 2, column 4: JSON allows no comma before a closing bracket");
  EXPECT_EQ(toolJsonOf("{\"a\": NaN,\n \"a\": 1}"), "line 2, column 2: the key \"a\" is repeated");
}

TEST(JsonWriter, EscapesWhatFollowsPlainText) {
  EXPECT_EQ(toolJsonOf(R"(["plain ~", "a##[b[", "a\"b", "a\\b", "a\u007f", "a\tb", "aµ"])"),
            R"(["plain ~","a##\u005bb[","a\"b","a\\b","a\u007f","a\u0009b","aµ"])"
            "\n");
}

TEST(ToolFiles, ThatAreNotUtf8AreRefusedWithTheLine) {
  EXPECT_EQ(toolJsonOf("[1,\n\"\xB5s\"]"), "line 2, column 2: the text is not UTF-8 at the byte 0xB5");
  EXPECT_EQ(CsvText::open("1\n2\n\xB5s\n").error(),
            "line 3: the text is not UTF-8 at the byte 0xB5; save the file as UTF-8");
}

}  // namespace
}  // namespace ki
