#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/problem.h"
#include "document/node.h"

namespace ki {

/// A constraint that a value fails, before it is put into words.
struct Violation {
  enum class Keyword : uint8_t { type, choice, range, length, pattern, count, required, unknown, refinement };

  Keyword keyword = Keyword::type;
  /// To the value; for `required`, to where it should be.
  std::string pointer;
  /// What fails. For `required` and `unknown`, the object.
  Node value;
  /// The fault is in the key at `pointer`, and `value` is that key.
  bool inKey = false;
  /// For `refinement`: which entry of `allOf`.
  size_t index = 0;
};

/// Words a violation of a bundled schema. The problem's pointer is the violation's.
Problem explainViolation(const Violation& violation, Node schema);

/// The problems of the forms that wrap manifests, worded as the schemas' are.
Problem missingField(std::string_view objectPointer, std::string_view key, std::string_view help);
Problem unknownField(std::string_view objectPointer, std::string_view key,
                     const std::vector<std::string_view>& known);
Problem wrongValue(std::string_view pointer, std::string_view expected, Node found, std::string help);

}  // namespace ki
