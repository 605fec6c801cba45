#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/place.h"

namespace ki {

/// The rules whose findings come from reading a file. Each has a namesake in rules/input.
enum class InputRule : uint8_t {
  syntax,
  duplicateKey,
  limitExceeded,
  multipleDocuments,
  nonStandardJson,
  unrecognizedDocument,
  schema,
};

/// What a reader found wrong with its input. The rule of the same name turns it into a Finding.
struct Problem {
  InputRule rule = InputRule::syntax;
  Place place;
  std::string message;
  std::string help;

  /// Whether it is a parser's, and leaves open which value the text means.
  bool spoilsValue() const { return rule == InputRule::syntax || rule == InputRule::duplicateKey; }
};

using Problems = std::vector<Problem>;

/// Bounds the faults that are collected from one file. A few bytes can stand for a fault, and each fault
/// under a long key repeats that key, so without a bound a small file could take any amount of memory.
class FaultBudget {
 public:
  static constexpr size_t kMostFaults = 200000;

  /// Counts the fault at `pointer`, once more for every 100 bytes of that.
  void charge(std::string_view pointer) { used_ += 1 + pointer.size() / 100; }
  void add(const FaultBudget& other) { used_ += other.used_; }
  bool exhausted() const { return used_ > kMostFaults; }

 private:
  size_t used_ = 0;
};

inline Problem problemAt(InputRule rule, size_t offset, std::string message, std::string help) {
  return {rule, {.span = Span{offset, offset + 1}}, std::move(message), std::move(help)};
}

}  // namespace ki
