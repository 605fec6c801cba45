#include "sources/kernelbench/python/expression.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "base/wording.h"

namespace ki::python {
namespace {

using Form = Expression::Kind;

constexpr uint32_t kMaxHeight = 100;

class ExpressionParser {
 public:
  explicit ExpressionParser(Tokens tokens) : rest_(tokens), line_(tokens.empty() ? 0 : tokens[0].line) {}

  Expression run() {
    if (rest_.empty()) fail();
    Expression whole = tupleOrOne();
    if (!rest_.empty()) fail();
    return whole;
  }

 private:
  [[noreturn]] void fail() const {
    if (rest_.empty()) throw Unreadable(line_, "the expression ends too soon");
    throw Unreadable(rest_[0].line, "{} is outside the grammar here", quote(rest_[0].text));
  }

  Token next() {
    if (rest_.empty()) fail();
    const Token token = rest_[0];
    rest_ = rest_.subspan(1);
    line_ = token.line;
    return token;
  }

  bool at(std::initializer_list<std::string_view> texts) const {
    return !rest_.empty() && std::find(texts.begin(), texts.end(), rest_[0].text) != texts.end();
  }

  bool accept(std::string_view text) {
    const bool found = at({text});
    if (found) next();
    return found;
  }

  void expect(std::string_view text) {
    if (!accept(text)) fail();
  }

  void checkHeight(uint32_t height) const {
    if (height > kMaxHeight) throw Unreadable(line_, "the expression is nested too deeply");
  }

  void add(Expression& parent, Expression operand) const {
    parent.height = std::max(parent.height, operand.height + 1);
    checkHeight(parent.height);
    parent.operands.push_back(std::move(operand));
  }

  Expression over(Form kind, std::string_view text, Expression operand) const {
    Expression parent{kind, text, operand.line};
    add(parent, std::move(operand));
    return parent;
  }

  /// Adds items up to a closing bracket or the end. Returns whether it met a comma.
  bool addItems(Expression& parent) {
    bool comma = false;
    while (!rest_.empty() && !at({")", "]"})) {
      add(parent, parent.kind == Form::call ? argument() : sum());
      if (!accept(",")) break;
      comma = true;
    }
    return comma;
  }

  Expression tupleOrOne() {
    Expression tuple{Form::sequence, "", line_};
    if (addItems(tuple) || tuple.operands.empty()) return tuple;
    return std::move(tuple.operands.front());
  }

  Expression argument() {
    if (rest_.size() < 2 || rest_[0].kind != Token::Kind::name || rest_[1] != "=") return sum();
    const std::string_view name = next().text;
    next();
    return over(Form::keyword, name, sum());
  }

  Expression binary(Expression left, Expression (ExpressionParser::*right)()) {
    Expression parent = over(Form::binary, next().text, std::move(left));
    add(parent, (this->*right)());
    return parent;
  }

  Expression sum() {
    Expression left = product();
    while (at({"+", "-"})) left = binary(std::move(left), &ExpressionParser::product);
    return left;
  }

  Expression product() {
    Expression left = factor();
    while (at({"*", "/", "//", "%"})) left = binary(std::move(left), &ExpressionParser::factor);
    return left;
  }

  /// Every cycle of the parser's recursion passes through here.
  Expression factor() {
    checkHeight(++nesting_);
    Expression result = at({"+", "-", "*"}) ? prefixed() : power();
    --nesting_;
    return result;
  }

  Expression prefixed() {
    const std::string_view sign = next().text;
    return over(Form::unary, sign, factor());
  }

  Expression power() {
    Expression base = atom();
    while (at({".", "(", "["})) base = withTrailer(std::move(base));
    if (at({"**"})) return binary(std::move(base), &ExpressionParser::factor);
    return base;
  }

  Expression withTrailer(Expression base) {
    if (accept(".")) return over(Form::attribute, next().text, std::move(base));
    const bool isCall = next() == "(";
    Expression parent = over(isCall ? Form::call : Form::subscript, "", std::move(base));
    addItems(parent);
    expect(isCall ? ")" : "]");
    return parent;
  }

  Expression atom() {
    if (accept("(")) {
      Expression inner = tupleOrOne();
      expect(")");
      return inner;
    }
    if (accept("[")) {
      Expression list{Form::sequence, "", line_};
      addItems(list);
      expect("]");
      return list;
    }
    if (rest_.empty() || rest_[0].kind == Token::Kind::symbol) fail();
    const Token token = next();
    if (token.kind == Token::Kind::name) return {Form::name, token.text, token.line};
    return {token.kind == Token::Kind::number ? Form::number : Form::string, token.text, token.line};
  }

  Tokens rest_;
  uint32_t line_;
  uint32_t nesting_ = 0;
};

}  // namespace

std::string_view Expression::memberOf(std::string_view module) const {
  return kind == Form::attribute && operands[0].is(Form::name, module) ? text : "";
}

const Expression* Expression::keyword(std::string_view name) const {
  for (const Expression& argument : arguments()) {
    if (argument.is(Form::keyword, name)) return argument.operands.data();
  }
  return nullptr;
}

Expression parseExpression(Tokens tokens) {
  return ExpressionParser(tokens).run();
}

std::optional<Expression> tryParseExpression(Tokens tokens) {
  try {
    return parseExpression(tokens);
  } catch (const Unreadable&) {
    return {};
  }
}

}  // namespace ki::python
