#include "document/node.h"

#include <fmt/format.h>

#include <cmath>

#include "base/number.h"
#include "base/wording.h"
#include "document/pointer.h"

namespace ki {

Node Node::at(std::string_view pointer) const {
  Node node = *this;
  while (node && !pointer.empty()) {
    const auto child = [&](std::string_view step) {
      return node.isArray() ? node.item(stepIndex(step)) : node[step];
    };
    const std::string_view step = pointer.substr(1, pointer.find('/', 1) - 1);
    if (step.find('~') != std::string_view::npos) {
      node = child(takeStep(pointer));
    } else {
      node = child(step);
      pointer.remove_prefix(step.size() + 1);
    }
  }
  return node;
}

std::string describe(Node value) {
  if (!value) return "nothing";
  if (value.isObject()) return "an object";
  if (value.isArray()) return "a list";
  if (value.isString()) return fmt::format("the string {}", quote(value.text()));
  if (value.isBool()) return value.isTrue() ? "true" : "false";
  if (value.isNull()) return "null";
  const double number = value.json().GetDouble();
  return std::isfinite(number) ? fmt::format("the number {}", formatNumber(number))
                               : "a number that is not finite";
}

}  // namespace ki
