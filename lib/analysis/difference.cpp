#include "analysis/difference.h"

#include <fmt/format.h>

#include <map>

#include "base/wording.h"
#include "document/pointer.h"
#include "identity/canonical.h"

namespace ki {
namespace {

std::string shownSide(Node value) {
  constexpr size_t kLongest = 60;
  if (!value) return "not stated";
  if (value.isString())
    return value.text().empty() || value.text().size() > kLongest ? quote(value.text())
                                                                  : std::string(value.text());
  const std::string text = canonical(value);
  return text.size() > kLongest && value.isArray() ? fmt::format("a list of {}", value.items().size()) : text;
}

void collectDifferences(Node first, Node second, const Trail& trail, std::vector<Difference>& found) {
  const bool bothObjects = (first.isObject() || !first) && (second.isObject() || !second);
  if (bothObjects && first.fields().size() + second.fields().size() > 0) {
    std::map<std::string_view, std::pair<Node, Node>> fields;
    for (const Field field : first.fields()) fields[field.key].first = field.value;
    for (const Field field : second.fields()) fields[field.key].second = field.value;
    for (const auto& [key, sides] : fields)
      collectDifferences(sides.first, sides.second, {&trail, key}, found);
  } else if (!first || !second || first.json() != second.json()) {
    found.push_back({dottedPath(trail.pointer()), shownSide(first), shownSide(second)});
  }
}

}  // namespace

std::vector<Difference> differencesBetween(Node first, Node second) {
  std::vector<Difference> found;
  collectDifferences(first, second, {}, found);
  return found;
}

}  // namespace ki
