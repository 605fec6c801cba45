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
    const std::string step = takeStep(pointer);
    node = node.isArray() ? node.item(stepIndex(step)) : node[step];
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
