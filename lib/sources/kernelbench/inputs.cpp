#include "sources/kernelbench/inputs.h"

#include <algorithm>

#include "base/strings.h"
#include "sources/kernelbench/dtypes.h"
#include "sources/kernelbench/python/statements.h"

namespace ki::kernelbench {
namespace {

using python::Expression;
using Form = Expression::Kind;

constexpr size_t kMaxInputs = 1000;
constexpr auto kDraws = std::to_array<std::string_view>({"rand", "randn", "randint"});
/// Leaving these out would describe a workload without one of its inputs.
constexpr auto kOtherMakers = std::to_array<std::string_view>(
    {"arange", "empty", "empty_like", "eye", "full", "full_like", "linspace", "normal", "ones", "ones_like",
     "rand_like", "randint_like", "randn_like", "randperm", "tensor", "zeros", "zeros_like"});
/// After these, the tensor no longer has the shape that it was drawn with.
constexpr auto kReshapers = std::to_array<std::string_view>(
    {"T", "argmax", "argmin", "expand", "flatten", "mT", "mean", "permute", "repeat", "reshape", "squeeze",
     "sum", "t", "transpose", "unsqueeze", "view"});

bool isOneOf(std::string_view word, std::span<const std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// The first of `members` that a line takes from `torch`, or nothing.
std::string_view torchMemberIn(python::Tokens tokens, std::span<const std::string_view> members) {
  for (size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i - 2] == "torch" && tokens[i - 1] == "." && isOneOf(tokens[i].text, members)) {
      return tokens[i].text;
    }
  }
  return "";
}

/// What stands around an expression, as far as it bears on a tensor drawn there.
struct Surroundings {
  /// The variable whose value begins with it.
  std::string_view variable;
  /// The method calls that are chained to it, last first.
  std::vector<const Expression*> methods;
  /// An attribute, a method or an index that changes its shape.
  std::string_view reshaper;
};

class InputReader {
 public:
  explicit InputReader(Constants constants) : constants_(std::move(constants)) {}

  std::vector<InputTensor> run(const std::vector<python::Line>& body) {
    for (const python::Line& line : body) {
      const bool nested = line.indent > body.front().indent || python::opensBlock(line.tokens);
      if (const auto maker = torchMemberIn(line.tokens, kOtherMakers); !maker.empty()) {
        throw python::Unreadable(line.number(), "a tensor comes from torch.{}, not rand, randn or randint",
                                 maker);
      }
      if (!torchMemberIn(line.tokens, kDraws).empty()) {
        if (nested) throw python::Unreadable(line.number(), "a tensor is drawn in a loop or another block");
        readStatement(line.tokens);
      }
      if (!nested && line.tokens[0] == "return") break;
      constants_.forget(line);
    }
    return std::move(inputs_);
  }

 private:
  void readStatement(python::Tokens tokens) {
    const auto parts = python::splitAt(tokens[0] == "return" ? tokens.subspan(1) : tokens, "=");
    const Expression value = python::parseExpression(parts.back());
    if (parts.size() == 1) return visit(value, {});
    const python::Tokens unannotated = python::splitAt(parts[parts.size() - 2], ":").front();
    visitAssignment(python::parseExpression(unannotated), value);
  }

  void visitAssignment(const Expression& target, const Expression& value) {
    if (target.kind != Form::sequence || value.kind != Form::sequence ||
        target.operands.size() != value.operands.size()) {
      return visit(value, {target.kind == Form::name ? target.text : ""});
    }
    for (size_t i = 0; i < value.operands.size(); ++i) visitAssignment(target.operands[i], value.operands[i]);
  }

  void visit(const Expression& expression, Surroundings around) {
    if (expression.operands.empty()) return;
    const Expression& first = expression.operands.front();
    if (expression.kind == Form::call && isOneOf(first.memberOf("torch"), kDraws))
      return draw(expression, around);
    if (isOneOf(expression.memberOf("torch"), kDraws)) {
      throw python::Unreadable(expression.line, "torch.{} is named without being called", expression.text);
    }
    if (expression.is(Form::binary, "*") &&
        (first.kind == Form::sequence || expression.operands[1].kind == Form::sequence)) {
      throw python::Unreadable(expression.line, "a list of inputs is repeated");
    }
    visit(first, inside(expression, std::move(around)));
    for (const Expression& operand : expression.arguments()) visit(operand, {});
  }

  /// The surroundings of an expression's first operand.
  static Surroundings inside(const Expression& expression, Surroundings around) {
    switch (expression.kind) {
      case Form::call:
        if (expression.operands[0].kind == Form::attribute) around.methods.push_back(&expression);
        return around;
      case Form::attribute:
        if (isOneOf(expression.text, kReshapers)) around.reshaper = expression.text;
        return around;
      case Form::subscript:
        around.reshaper = "an index";
        return around;
      case Form::binary:
        return around;
      default:
        return {};
    }
  }

  void draw(const Expression& call, const Surroundings& around) {
    if (++drawn_ > kMaxInputs) throw python::Unreadable(call.line, "there are over {} inputs", kMaxInputs);
    InputTensor input{around.variable.empty() ? fmt::format("input_{}", drawn_) : lowercase(around.variable),
                      shapeOf(call)};
    if (input.shape.empty()) return;
    if (!around.reshaper.empty()) {
      throw python::Unreadable(call.line, "the tensor's shape is changed by {}", around.reshaper);
    }
    input.dtype = finalDtype(call, around);
    inputs_.push_back(std::move(input));
  }

  std::vector<Dimension> shapeOf(const Expression& call) const {
    std::vector<const Expression*> sizes;
    for (const Expression& argument : call.arguments()) {
      if (argument.kind != Form::keyword) sizes.push_back(&argument);
    }
    const bool bounded = call.operands[0].text == "randint";
    if (bounded) sizes.erase(sizes.begin(), sizes.begin() + std::min<ptrdiff_t>(2, std::ssize(sizes)));
    if (const Expression* size = call.keyword("size")) sizes = {size};
    if (bounded && sizes.size() != 1)
      throw python::Unreadable(call.line, "randint's size is not its third argument");
    if (sizes.empty()) throw python::Unreadable(call.line, "the tensor has no size");
    std::vector<Dimension> shape;
    for (const Expression* size : sizes) constants_.addDimensions(*size, shape);
    return shape;
  }

  static std::string_view finalDtype(const Expression& call, const Surroundings& around) {
    for (const Expression* method : around.methods) {
      if (const auto cast = castOf(*method)) return *cast;
    }
    if (const Expression* dtype = call.keyword("dtype")) return dtypeOf(*dtype);
    return call.operands[0].text == "randint" ? "int64" : "fp32";
  }

  Constants constants_;
  std::vector<InputTensor> inputs_;
  size_t drawn_ = 0;
};

}  // namespace

std::vector<InputTensor> readInputs(const std::vector<python::Line>& body, Constants constants) {
  return InputReader(std::move(constants)).run(body);
}

}  // namespace ki::kernelbench
