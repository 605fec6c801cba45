#include "gate/settings_file.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/locate.h"
#include "rules/registry.h"
#include "schema/validator.h"

namespace ki {
namespace {

bool holdsOnlyComments(std::string_view text) {
  while (!text.empty()) {
    // A lone CR ends a comment too.
    const size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
    const std::string_view line = trim(text.substr(0, end));
    text.remove_prefix(end);
    if (!line.empty() && !line.starts_with('#') && line != "---") return false;
  }
  return true;
}

}  // namespace

SettingsFile::SettingsFile(std::string name, std::string text, std::string_view schema)
    : input_(Input::fromText(std::move(name), std::move(text))) {
  std::string_view content = *input_.bytes;
  takePrefix(content, kUtf8Bom);
  if (holdsOnlyComments(content)) return;
  Parsed parsed = parseText(content, extensionOf(input_.name), tree_);
  syntax_ = parsed.syntax;
  if (parsed.failure) fail({*parsed.failure});
  std::erase_if(parsed.problems, [](const Problem& p) { return p.rule == InputRule::nonStandardJson; });
  if (!parsed.problems.empty()) fail(parsed.problems);
  if (const Problems violations = Validator(schema).validate(root()); !violations.empty()) fail(violations);
}

std::string_view SettingsFile::ruleNamed(std::string_view name, Place place) const {
  try {
    return requireRule(name).name;
  } catch (const Error& error) {
    fail({{InputRule::schema, std::move(place), error.what()}});
  }
}

std::vector<Position> SettingsFile::positionsOf(const std::vector<Place>& places) const {
  std::vector<Position> positions(places.size());
  std::vector<PositionRequest> requests;
  for (size_t index = 0; index < places.size(); ++index)
    requests.push_back({&places[index], &positions[index]});
  if (!requests.empty()) locate(input_, syntax_, std::move(requests));
  return positions;
}

void SettingsFile::fail(const Problems& problems) const {
  const Problem& first = problems.front();
  const Position at = positionsOf({first.place}).front();
  throw Error(
      "{}:{}:{}: {}{}{}{}", input_.name, at.line, at.column, first.message, first.help.empty() ? "" : "; ",
      first.help,
      problems.size() == 1 ? "" : fmt::format(" (and {})", counted(problems.size() - 1, "more fault")));
}

}  // namespace ki
