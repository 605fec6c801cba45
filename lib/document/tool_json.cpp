#include "document/tool_json.h"

#include "base/strings.h"
#include "base/unicode.h"
#include "document/locate.h"

namespace ki {

OrObstacle<Node> parseToolJson(std::string_view text, Tree& tree) {
  takePrefix(text, kUtf8Bom);
  const Parsed parsed = parseText(text, Extension::json, tree, JsonDialect::ofTools);
  if (!parsed.failure && parsed.problems.empty()) return tree.root();
  const Problem& problem = parsed.failure ? *parsed.failure : parsed.problems.front();
  Position position;
  locate(Input::fromText("tool.json", std::string(text)), parsed.syntax, {{&problem.place, &position}});
  return obstacle("line {}, column {}: {}", position.line, position.column, problem.message);
}

}  // namespace ki
