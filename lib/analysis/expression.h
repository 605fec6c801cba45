#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ki {

/// The formula of a derived axis: integers, axes, + - * % // and parentheses, with Python's meaning.
class Expression {
 public:
  /// No value if an axis has none. The fault is "divides by zero" or "overflows 64 bits".
  using Result = tl::expected<std::optional<int64_t>, const char*>;
  using Lookup = std::function<std::optional<int64_t>(std::string_view axis)>;

  /// The text must outlive the expression.
  explicit Expression(std::string_view text);

  const tl::expected<void, std::string>& parsed() const { return parsed_; }
  std::vector<std::string_view> axes() const;
  Result compute(const Lookup& lookup) const;

 private:
  /// In postfix order. A step without an operator pushes its axis, or else its number.
  struct Step {
    char op = '\0';
    std::string_view axis;
    int64_t number = 0;
  };

  void parseSum(size_t depth);
  void parseProduct(size_t depth);
  void parseOperand(size_t depth);
  bool take(std::string_view symbol);
  void fail(std::string_view expected);

  std::string_view rest_;
  std::vector<Step> steps_;
  tl::expected<void, std::string> parsed_;
};

}  // namespace ki
