#include "document/tool_json.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "base/unicode.h"
#include "document/json.h"
#include "document/locate.h"

namespace ki {
namespace {

/// Text with a bare NaN or Infinity is read as YAML, which is a fault only if it has others too.
std::optional<Problem> fatalProblem(const Parsed& parsed, std::string_view text) {
  if (parsed.failure) return parsed.failure;
  for (const Problem& problem : parsed.problems) {
    if (problem.rule != InputRule::nonStandardJson) return problem;
    Tree tree;  // The stand-ins are as long as the words, so an error keeps its place.
    const auto failure = parseJson(replaceAll(replaceAll(text, "NaN", "111"), "Infinity", "11111111"), tree);
    if (failure) return failure->problem;
  }
  return {};
}

}  // namespace

std::string parseToolJson(std::string_view text, Tree& tree) {
  takePrefix(text, kUtf8Bom);
  const Parsed parsed = parseText(text, Extension::json, tree);
  const auto problem = fatalProblem(parsed, text);
  if (!problem) return "";
  Position position;
  locate(Input::fromText("tool.json", std::string(text)), parsed.syntax, {{&problem->place, &position}});
  return fmt::format("line {}, column {}: {}", position.line, position.column, problem->message);
}

}  // namespace ki
