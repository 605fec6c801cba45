#include "analysis/expression.h"

#include <fmt/format.h>

#include <charconv>
#include <limits>

#include "base/strings.h"
#include "base/wording.h"

namespace ki {
namespace {

constexpr const char* kOverflow = "overflows 64 bits";

Expression::Result applyOperator(char op, int64_t left, int64_t right) {
  int64_t result = 0;
  if (op == '/' || op == '%') {
    if (right == 0) return tl::unexpected<const char*>("divides by zero");
    if (right == -1 && left == std::numeric_limits<int64_t>::min()) return tl::unexpected(kOverflow);
    const bool roundsUp = left % right != 0 && (left < 0) != (right < 0);
    return op == '/' ? left / right - (roundsUp ? 1 : 0) : left % right + (roundsUp ? right : 0);
  }
  const bool overflowed = op == '+'   ? __builtin_add_overflow(left, right, &result)
                          : op == '-' ? __builtin_sub_overflow(left, right, &result)
                                      : __builtin_mul_overflow(left, right, &result);
  return overflowed ? tl::unexpected(kOverflow) : Expression::Result(result);
}

}  // namespace

Expression::Expression(std::string_view text) : rest_(text) {
  parseSum(0);
  if (!trim(rest_).empty()) fail(trim(rest_).starts_with('/') ? "// for division" : "an operator");
  if (!parsed_) steps_.clear();
}

bool Expression::take(std::string_view symbol) {
  rest_ = trim(rest_);
  return parsed_ && takePrefix(rest_, symbol);
}

void Expression::fail(std::string_view expected) {
  if (parsed_)
    parsed_ =
        tl::unexpected(fmt::format("expected {} at {}", expected, rest_.empty() ? "the end" : quote(rest_)));
}

void Expression::parseSum(size_t depth) {
  parseProduct(depth);
  while (const char op = take("+") ? '+' : take("-") ? '-' : '\0') {
    parseProduct(depth);
    steps_.push_back({op});
  }
}

void Expression::parseProduct(size_t depth) {
  parseOperand(depth);
  while (const char op = take("*") ? '*' : take("//") ? '/' : take("%") ? '%' : '\0') {
    parseOperand(depth);
    steps_.push_back({op});
  }
}

void Expression::parseOperand(size_t depth) {
  constexpr size_t kDeepest = 200;  // The schema's limit on the length.
  if (depth > kDeepest) return fail("less nesting");
  if (take("(")) {
    parseSum(depth + 1);
    if (!take(")")) fail(rest_.starts_with('/') ? "// for division" : "\")\"");
  } else if (take("-")) {
    steps_.emplace_back();
    parseOperand(depth + 1);
    steps_.push_back({'-'});
  } else if (!rest_.empty() && isLower(rest_[0])) {
    const std::string_view axis =
        rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_"));
    rest_.remove_prefix(axis.size());
    steps_.push_back({'\0', axis});
  } else {
    std::string_view after = rest_;
    const std::string_view digits = takeDigits(after);
    if (digits.empty()) return fail("a number, an axis or \"(\"");
    if (std::from_chars(digits.data(), digits.data() + digits.size(), steps_.emplace_back().number).ec !=
        std::errc()) {
      return fail("a number that does not overflow 64 bits");
    }
    rest_ = after;
  }
}

std::vector<std::string_view> Expression::axes() const {
  std::vector<std::string_view> names;
  for (const Step& step : steps_) {
    if (!step.axis.empty()) names.push_back(step.axis);
  }
  return names;
}

Expression::Result Expression::compute(const Lookup& lookup) const {
  std::vector<std::optional<int64_t>> stack;
  for (const Step& step : steps_) {
    if (step.op == '\0') {
      stack.push_back(step.axis.empty() ? step.number : lookup(step.axis));
      continue;
    }
    const std::optional<int64_t> right = stack.back();
    stack.pop_back();
    std::optional<int64_t>& left = stack.back();
    // Dividing by zero is a fault whatever is divided.
    const bool byZero = right == 0 && (step.op == '/' || step.op == '%');
    const Result result =
        right && (left || byZero) ? applyOperator(step.op, left.value_or(0), *right) : Result();
    if (!result) return result;
    left = *result;
  }
  return stack.empty() ? std::nullopt : stack.back();
}

}  // namespace ki
