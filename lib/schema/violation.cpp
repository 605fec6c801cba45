#include "schema/violation.h"

#include <fmt/format.h>

#include <cmath>

#include "base/number.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "base/wording.h"
#include "document/pointer.h"
#include "document/yaml_scalar.h"
#include "schema/patterns.h"
#include "schema/source.h"

namespace ki {
namespace {

using Keyword = Violation::Keyword;

Problem schemaProblem(std::string_view pointer, std::string_view message, std::string help) {
  const std::string path = dottedPath(pointer);
  return {InputRule::schema,
          {.pointer = std::string(pointer)},
          fmt::format("{}{}{}", path, path.empty() ? "" : ": ", message),
          std::move(help)};
}

/// A schema's description as a clause: without its capital and its full stop.
std::string asClause(Node description) {
  std::string_view text = description.text();
  if (text.ends_with('.')) text.remove_suffix(1);
  return lowercase(text.substr(0, 1)).append(text.substr(std::min<size_t>(1, text.size())));
}

std::vector<std::string_view> textsOf(Node oneOrList) {
  std::vector<std::string_view> texts;
  if (oneOrList.isString()) texts.push_back(oneOrList.text());
  for (const Node item : oneOrList.items()) texts.push_back(item.text());
  return texts;
}

std::string_view typeInWords(std::string_view type) {
  if (type == "integer") return "a whole number";
  if (type == "number") return "a number";
  if (type == "string") return "a string";
  if (type == "boolean") return "true or false";
  return type == "array" ? "a list" : "an object";
}

std::string typeHelp(Node found, std::string_view expected) {
  const bool wantsNumber = contains(expected, "number");
  if (found.isNull()) return "give a value, or leave the field out: null is never a value";
  if (found.isNumber() && wantsNumber) {
    if (!std::isfinite(*found.figure())) return "give a finite number";
    if (std::abs(*found.figure()) > kMaxSafeInteger)
      return "a whole number is at most 9007199254740991 in size";
    return fmt::format("round it to {}", formatNumber(std::round(*found.figure())));
  }
  if ((found.isNumber() || found.isBool()) && contains(expected, "string"))
    return "quote it, so that it is read as text";
  if (found.isString() && wantsNumber) {
    if (resolvePlainScalar(found.text()).type == Token::Type::number) return "remove the quotes";
    if (contains(found.text(), ","))
      return "write it with a decimal point, not a decimal comma, and no separators";
  }
  if (expected == "true or false") return "write true or false, without quotes";
  if (expected == "a list") return "put the items in [ ], even if there is only one";
  return fmt::format("write {} here", expected);
}

Problem explainType(const Violation& violation, Node part) {
  std::vector<std::string> types;
  for (const std::string_view type : textsOf(part["type"])) types.emplace_back(typeInWords(type));
  const std::string expected = listOf(types, "or");
  return wrongValue(violation.pointer, expected, violation.value, typeHelp(violation.value, expected));
}

Problem explainChoice(const Violation& violation, Node part) {
  const std::vector<std::string_view> choices = textsOf(part["enum"] ? part["enum"] : part["const"]);
  std::vector<std::string> shown;
  shown.reserve(choices.size());
  for (const std::string_view choice : choices) shown.push_back(quote(choice));
  std::string help = didYouMean(violation.value.text(), choices);
  if (help.empty())
    help = choices.size() == 1 ? fmt::format("write {}", shown[0]) : "use one of those values";
  return wrongValue(violation.pointer, listOf(shown, "or"), violation.value, help);
}

Problem explainRange(const Violation& violation, Node part) {
  const Figure above = part["exclusiveMinimum"].figure();
  const bool low = *violation.value.figure() < part["minimum"].figure().orElse(-HUGE_VAL);
  const std::string expected = above ? fmt::format("a number above {}", formatNumber(*above))
                                     : fmt::format("at {} {}", low ? "least" : "most",
                                                   formatNumber(*part[low ? "minimum" : "maximum"].figure()));
  return wrongValue(violation.pointer, expected, violation.value,
                    "correct the value, or leave an optional field out if it is not known");
}

Problem explainCount(const Violation& violation, Node part) {
  const size_t count = violation.value.items().size();
  const auto least = static_cast<size_t>(part["minItems"].figure().orElse(0));
  const auto bound = count < least ? least : static_cast<size_t>(*part["maxItems"].figure());
  const bool exact = *part["minItems"].figure() == *part["maxItems"].figure();
  return schemaProblem(violation.pointer,
                       fmt::format("expected {} {}, found {}",
                                   exact           ? "exactly"
                                   : count < least ? "at least"
                                                   : "at most",
                                   counted(bound, "item"), count),
                       count < least ? "add what is missing" : "remove the extra items");
}

Problem explainField(const Violation& violation, Node schema) {
  const std::string_view object = std::string_view(violation.pointer).substr(0, violation.pointer.rfind('/'));
  std::string_view last = std::string_view(violation.pointer).substr(object.size());
  const std::string key = takeStep(last);
  const Node properties = subschemaAt(schema, object)["properties"];
  if (violation.keyword == Keyword::required) {
    return missingField(object, key, fmt::format("add it: {}", asClause(properties[key]["description"])));
  }
  std::vector<std::string_view> known;
  for (const Field field : properties.fields()) known.push_back(field.key);
  return unknownField(object, key, known);
}

Problem explainValue(const Violation& violation, Node part) {
  const std::string_view text = violation.value.text();
  switch (violation.keyword) {
    case Keyword::choice:
      return explainChoice(violation, part);
    case Keyword::range:
      return explainRange(violation, part);
    case Keyword::count:
      return explainCount(violation, part);
    case Keyword::length:
      return schemaProblem(violation.pointer,
                           fmt::format("expected at most {} characters, found {}",
                                       grouped(*part["maxLength"].figure()), grouped(utf16Length(text))),
                           utf16Length(text) == countCodePoints(text)
                               ? "shorten it"
                               : "shorten it; a character beyond U+FFFF, such as an emoji, counts as two");
    case Keyword::pattern: {
      const Pattern& pattern = patternFor(part["pattern"].text());
      return schemaProblem(violation.pointer,
                           fmt::format("expected {}, found {}", pattern.expected, quote(text)),
                           pattern.help != nullptr ? pattern.help(text) : std::string(pattern.advice));
    }
    case Keyword::refinement:
      return schemaProblem(violation.pointer, asClause(part["allOf"].item(violation.index)["description"]),
                           "add or remove a field to match");
    default:
      return explainType(violation, part);
  }
}

}  // namespace

Problem explainViolation(const Violation& violation, Node schema) {
  if (violation.keyword == Keyword::required || violation.keyword == Keyword::unknown)
    return explainField(violation, schema);
  if (!violation.inKey) return explainValue(violation, subschemaAt(schema, violation.pointer));
  const Node map = subschemaAt(schema, violation.pointer.substr(0, violation.pointer.rfind('/')));
  Problem problem = explainValue(violation, resolveReference(schema, map["propertyNames"]));
  problem.place.anchor = Anchor::key;
  problem.message += " as the key";
  return problem;
}

Problem missingField(std::string_view objectPointer, std::string_view key, std::string_view help) {
  Problem problem =
      schemaProblem(objectPointer, fmt::format("the field {} is missing", quote(key)), std::string(help));
  problem.place.pointer = childPointer(objectPointer, key);
  return problem;
}

Problem unknownField(std::string_view objectPointer, std::string_view key,
                     const std::vector<std::string_view>& known) {
  std::string help =
      key == "<<" ? "YAML 1.2 has no merge keys: write the fields out" : didYouMean(key, known);
  if (!key.empty() && std::all_of(key.begin(), key.end(), isDigit))  // {a: 0,5} has the keys a and 5.
    help = "if this is the end of a number, write a decimal point, not a decimal comma; else remove it";
  if (help.empty())
    help = fmt::format("remove it; the fields here are {}", listOf({known.begin(), known.end()}));
  Problem problem = schemaProblem(objectPointer, fmt::format("unknown field {}", quote(key)), help);
  problem.place.pointer = childPointer(objectPointer, key);
  problem.place.anchor = Anchor::key;
  return problem;
}

Problem wrongValue(std::string_view pointer, std::string_view expected, Node found, std::string help) {
  return schemaProblem(pointer, fmt::format("expected {}, found {}", expected, describe(found)),
                       std::move(help));
}

}  // namespace ki
