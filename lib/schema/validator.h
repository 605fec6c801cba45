#pragma once

#include <memory>
#include <string_view>

#include "base/problem.h"
#include "document/node.h"

namespace ki {

/// One embedded schema, compiled by valijson. Any number of threads may use it at once.
class Validator {
 public:
  /// `name` is a file of schemas/ without ".schema.json".
  explicit Validator(std::string_view name);
  ~Validator();

  /// Every violation, with pointers from `value`.
  Problems validate(Node value) const;

 private:
  struct Compiled;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace ki
