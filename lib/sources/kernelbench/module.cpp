#include "sources/kernelbench/module.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/strings.h"
#include "base/wording.h"
#include "document/limits.h"
#include "sources/kernelbench/inputs.h"
#include "sources/kernelbench/python/statements.h"

namespace ki::kernelbench {
namespace {

void requireToken(std::string_view name) {
  const auto allowed = [](char c) { return isLower(c) || isDigit(c) || c == '_'; };
  if (!isLower(name.front()) || !std::all_of(name.begin(), name.end(), allowed)) {
    throw python::Unreadable(0, "a manifest cannot hold the name {}", quote(name));
  }
}

void checkInputNames(const std::vector<InputTensor>& inputs) {
  if (inputs.empty())
    throw python::Unreadable(0, "get_inputs() draws no tensor with torch.rand, randn or randint");
  std::set<std::string_view> names;
  for (const InputTensor& input : inputs) {
    requireToken(input.name);
    if (!names.insert(input.name).second)
      throw python::Unreadable(0, "two inputs are named {}", quote(input.name));
  }
}

std::vector<Dimension> axesOf(const std::vector<InputTensor>& inputs) {
  std::vector<Dimension> axes;
  std::map<std::string_view, int64_t> sizes;
  for (const InputTensor& input : inputs) {
    for (const Dimension& dimension : input.shape) {
      if (dimension.axis.empty()) continue;
      requireToken(dimension.axis);
      if (dimension.axis == "out") throw python::Unreadable(0, "the axis \"out\" is kept for the output");
      const auto [known, added] = sizes.emplace(dimension.axis, dimension.size);
      if (added) axes.push_back(dimension);
      if (known->second != dimension.size) {
        throw python::Unreadable(0, "the axis {} is both {} and {}", quote(dimension.axis), known->second,
                                 dimension.size);
      }
    }
  }
  return axes;
}

/// The direct elements of the list that a function returns, where they are bare names.
std::vector<python::Expression> returnedNames(const std::vector<python::Line>& body, Constants& constants) {
  std::vector<python::Expression> names;
  for (const python::Line& line : body) {
    const python::Tokens tokens = line.tokens;
    if (tokens[0] != "return") {
      constants.forget(line);
      continue;
    }
    if (line.indent > body.front().indent)
      throw python::Unreadable(line.number(), "this return is in a block");
    if (tokens.size() < 2 || tokens[1] != "[") break;
    for (size_t i = 2; i + 1 < tokens.size() && tokens[i].depth > 0; ++i) {
      const bool alone = (i == 2 || tokens[i - 1] == ",") && (tokens[i + 1] == "," || tokens[i + 1] == "]");
      if (alone && tokens[i].depth == 1 && tokens[i].kind == python::Token::Kind::name) {
        names.push_back({python::Expression::Kind::name, tokens[i].text, tokens[i].line});
      }
    }
    break;
  }
  return names;
}

std::vector<InitScalar> scalarsOf(const std::vector<python::Line>& body, Constants constants,
                                  const std::vector<Dimension>& axes) {
  std::set<std::string_view> axisNames;
  for (const Dimension& dimension : axes) axisNames.insert(dimension.axis);
  std::vector<InitScalar> scalars;
  std::map<std::string, std::string_view> spellings;
  for (const python::Expression& element : returnedNames(body, constants)) {
    const auto value = constants.number(element);
    const std::string name = lowercase(element.text);
    if (!value || axisNames.contains(name)) continue;
    requireToken(name);
    const auto [known, added] = spellings.emplace(name, element.text);
    if (added) scalars.push_back({name, *value});
    if (known->second != element.text) {
      throw python::Unreadable(element.line, "two scalars are named {}", quote(name));
    }
  }
  return scalars;
}

Module interpret(const std::vector<python::Line>& lines) {
  const Constants constants(lines);
  const auto inputsBody = python::functionBody(lines, "get_inputs");
  if (!inputsBody) throw python::Unreadable(0, "it does not define get_inputs()");
  Module module{readInputs(*inputsBody, constants)};
  checkInputNames(module.inputs);
  module.axes = axesOf(module.inputs);
  if (const auto initBody = python::functionBody(lines, "get_init_inputs")) {
    module.scalars = scalarsOf(*initBody, constants, module.axes);
  }
  return module;
}

}  // namespace

OrObstacle<Module> readModule(std::string_view source) {
  if (source.size() > kMaxManifestBytes) return obstacle("it is over 1 MiB");
  try {
    return interpret(python::tokenize(source));
  } catch (const python::Unreadable& unreadable) {
    return obstacle("{}", unreadable.what());
  }
}

}  // namespace ki::kernelbench
