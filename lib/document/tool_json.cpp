#include "document/tool_json.h"

#include <algorithm>

#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/locate.h"

namespace ki {

namespace {

/// A key or a value takes up to 32 bytes while it is parsed, however short its text is.
OrObstacle<> checkDensity(std::string_view text) {
  constexpr size_t kAlwaysRead = 1'000'000;
  constexpr size_t kLeastBytesEach = 5;
  const auto values = static_cast<size_t>(
      std::ranges::count_if(text, [](char c) { return c == ',' || c == ':' || c == '[' || c == '{'; }));
  if (values <= std::max(kAlwaysRead, text.size() / kLeastBytesEach)) return {};
  return obstacle(
      "line 1, column 1: it packs {} into {}, which no benchmark tool does and would take too much memory",
      counted(values, "value"), counted(text.size(), "byte"));
}

}  // namespace

OrObstacle<Node> parseToolJson(std::string_view text, Tree& tree, std::string_view mayRepeatBelow) {
  takePrefix(text, kUtf8Bom);
  if (const OrObstacle<> sparse = checkDensity(text); !sparse) return tl::unexpected(sparse.error());
  Parsed parsed = parseText(text, Extension::json, tree, JsonDialect::ofTools);
  std::erase_if(parsed.problems, [&](const Problem& problem) {
    return !mayRepeatBelow.empty() && problem.rule == InputRule::duplicateKey &&
           problem.place.pointer.starts_with(fmt::format("{}/", mayRepeatBelow));
  });
  if (!parsed.failure && parsed.problems.empty()) return tree.root();
  const Problem& problem = parsed.failure ? *parsed.failure : parsed.problems.front();
  tree.clear();
  Position position;
  locate(Input::fromText("tool.json", std::string(text)), parsed.syntax, {{&problem.place, &position}});
  return obstacle("line {}, column {}: {}", position.line, position.column, problem.message);
}

}  // namespace ki
