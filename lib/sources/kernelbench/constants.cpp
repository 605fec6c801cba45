#include "sources/kernelbench/constants.h"

#include <algorithm>

#include "base/strings.h"
#include "base/wording.h"
#include "sources/kernelbench/python/numbers.h"
#include "sources/kernelbench/python/statements.h"

namespace ki::kernelbench {
namespace {

using python::Expression;
using Form = Expression::Kind;

// Far beyond any real module. They bound what a line such as `a = (*a, *a)` can cost.
constexpr size_t kMaxTupleLength = 64;
constexpr size_t kMaxNameLength = 200;
constexpr size_t kMaxChainedTargets = 64;
constexpr size_t kMaxConstants = 10000;

}  // namespace

Constants::Constants(const std::vector<python::Line>& lines) {
  for (const python::Line* line : python::linesRunOnImport(lines)) assign(*line);
  checkLetterCase();
}

void Constants::forget(const python::Line& line) {
  for (const std::string_view name : python::namesChangedBy(line)) {
    if (const auto known = values_.find(name); known != values_.end())
      known->second = Forgotten{line.number()};
  }
}

void Constants::assign(const python::Line& line) {
  const std::vector<python::Tokens> parts = python::splitAt(line.tokens, "=");
  const bool plain = line.indent == 0 && parts.size() > 1 && parts.size() <= kMaxChainedTargets &&
                     !python::opensBlock(line.tokens) && python::splitAt(line.tokens, ";").size() == 1;
  Bindings bindings;
  if (const auto value = plain ? python::tryParseExpression(parts.back()) : std::nullopt) {
    for (size_t i = 0; i + 1 < parts.size(); ++i) {
      if (const auto target = python::tryParseExpression(parts[i])) bind(*target, *value, bindings);
    }
  }
  forget(line);
  for (auto& [name, value] : bindings) values_.insert_or_assign(name, std::move(value));
}

void Constants::bind(const Expression& target, const Expression& value, Bindings& bindings) const {
  if (target.kind == Form::name) {
    if (values_.size() + bindings.size() > kMaxConstants || target.text.size() > kMaxNameLength) {
      throw python::Unreadable(target.line, "there are too many constants, or a name is too long");
    }
    if (auto result = evaluate(value)) bindings.emplace_back(target.text, std::move(*result));
    return;
  }
  const auto spreads = [](const Expression& item) { return item.is(Form::unary, "*"); };
  if (target.kind != Form::sequence || value.kind != Form::sequence ||
      target.operands.size() != value.operands.size() ||
      std::any_of(value.operands.begin(), value.operands.end(), spreads)) {
    return;
  }
  for (size_t i = 0; i < target.operands.size(); ++i) bind(target.operands[i], value.operands[i], bindings);
}

void Constants::checkLetterCase() const {
  std::map<std::string, std::string_view> spellings;
  for (const auto& [name, value] : values_) {
    if (!std::holds_alternative<int64_t>(value)) continue;
    if (const auto [other, added] = spellings.emplace(lowercase(name), name); !added) {
      throw python::Unreadable(0, "the constants {} and {} differ only in case", quote(other->second),
                               quote(name));
    }
  }
}

template <typename T>
const T* Constants::find(const Expression& expression) const {
  if (expression.kind != Form::name) return nullptr;
  const auto known = values_.find(expression.text);
  return known == values_.end() ? nullptr : std::get_if<T>(&known->second);
}

std::optional<Constants::Value> Constants::evaluate(const Expression& expression) const {
  if (expression.kind == Form::sequence || find<std::vector<Dimension>>(expression) != nullptr) {
    std::vector<Dimension> tuple;
    if (!spread(expression, tuple)) return {};
    return tuple;
  }
  const bool negative = expression.is(Form::unary, "-");
  const Expression& digits =
      negative || expression.is(Form::unary, "+") ? expression.operands[0] : expression;
  const auto whole = integer(expression);
  if (whole && (*whole > 0 || digits.kind == Form::number)) return *whole;
  const auto real = digits.kind == Form::number ? python::realLiteral(digits.text) : std::nullopt;
  if (!real) return {};
  return negative ? -*real : *real;
}

std::optional<int64_t> Constants::integer(const Expression& expression) const {
  if (expression.kind == Form::number) return python::integerLiteral(expression.text);
  if (const auto* known = find<int64_t>(expression)) return *known;
  const bool isSign = expression.is(Form::unary, "-") || expression.is(Form::unary, "+");
  if (!isSign && expression.kind != Form::binary) return {};
  const auto left = isSign ? 0 : integer(expression.operands.front());
  const auto right = integer(expression.operands.back());
  return left && right ? python::applyOperator(expression.text, *left, *right) : std::nullopt;
}

bool Constants::spread(const Expression& expression, std::vector<Dimension>& shape) const {
  const Expression& inner = expression.is(Form::unary, "*") ? expression.operands[0] : expression;
  if (inner.kind == Form::sequence) {
    return std::all_of(inner.operands.begin(), inner.operands.end(),
                       [&](const Expression& item) { return spread(item, shape); });
  }
  if (const auto* tuple = find<std::vector<Dimension>>(inner)) {
    shape.insert(shape.end(), tuple->begin(), tuple->end());
  } else if (const auto size = integer(expression); size && *size > 0) {
    shape.push_back({*size, expression.kind == Form::name ? lowercase(expression.text) : ""});
  } else {
    return false;
  }
  return shape.size() <= kMaxTupleLength;
}

void Constants::explainNames(const Expression& expression) const {
  if (const auto* forgotten = find<Forgotten>(expression)) {
    throw python::Unreadable(expression.line, "{} is changed on line {}, outside the grammar",
                             quote(expression.text), forgotten->line);
  }
  if (expression.kind == Form::name && !values_.contains(expression.text)) {
    throw python::Unreadable(expression.line,
                             "{} is not a constant: no unindented line without \";\" gives it "
                             "a value within the grammar",
                             quote(expression.text));
  }
  if (expression.kind == Form::attribute) {
    throw python::Unreadable(expression.line, "a size is taken from {}, which only a running module knows",
                             quote(fmt::format(".{}", expression.text)));
  }
  if (expression.kind == Form::call)
    throw python::Unreadable(expression.line, "a size is the result of a call");
  for (const Expression& operand : expression.operands) explainNames(operand);
}

void Constants::addDimensions(const Expression& expression, std::vector<Dimension>& shape) const {
  if (spread(expression, shape)) return;
  explainNames(expression);
  throw python::Unreadable(expression.line,
                           "a size is not a positive integer below 2^53 made with + - * / // %");
}

std::optional<double> Constants::number(const Expression& name) const {
  if (find<Forgotten>(name) != nullptr) explainNames(name);
  if (const auto* whole = find<int64_t>(name)) return static_cast<double>(*whole);
  if (const auto* real = find<double>(name)) return *real;
  return {};
}

}  // namespace ki::kernelbench
