#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "sources/kernelbench/module.h"
#include "sources/kernelbench/python/expression.h"

namespace ki::kernelbench {

/// The constants of a module as they stand once it is imported. They point into its source.
class Constants {
 public:
  /// Throws python::Unreadable if two integer constants differ only in case.
  explicit Constants(const std::vector<python::Line>& lines);

  /// Forgets the names that a line outside the grammar may change.
  void forget(const python::Line& line);

  /// Appends a dimension, or those of a tuple. Throws python::Unreadable for anything else.
  void addDimensions(const python::Expression& expression, std::vector<Dimension>& shape) const;

  /// The value of a name that is a numeric constant. Throws python::Unreadable if it once was one.
  std::optional<double> number(const python::Expression& name) const;

 private:
  /// A name that was a constant until this line changed it.
  struct Forgotten {
    uint32_t line;
  };
  using Value = std::variant<int64_t, double, std::vector<Dimension>, Forgotten>;
  using Bindings = std::vector<std::pair<std::string_view, Value>>;

  void assign(const python::Line& line);
  void bind(const python::Expression& target, const python::Expression& value, Bindings& bindings) const;
  void checkLetterCase() const;

  template <typename T>
  const T* find(const python::Expression& expression) const;
  std::optional<Value> evaluate(const python::Expression& expression) const;
  std::optional<int64_t> integer(const python::Expression& expression) const;
  bool spread(const python::Expression& expression, std::vector<Dimension>& shape) const;
  void explainNames(const python::Expression& expression) const;

  std::map<std::string_view, Value> values_;
};

}  // namespace ki::kernelbench
