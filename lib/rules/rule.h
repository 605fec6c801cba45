#pragma once

#include <span>
#include <string_view>

#include "base/finding.h"

namespace ki {

class Context;

/// One lint rule. `kilint --explain` and the manual's page of rules are made of this text.
struct Rule {
  std::string_view name;
  Severity severity;
  /// What it finds, in one line.
  std::string_view summary;
  /// Why that matters, and the exact condition.
  std::string_view why;
  /// A case that it reports.
  std::string_view example;
  void (*check)(Context& context);
};

struct Topic {
  std::string_view title;
  std::span<const Rule* const> rules;
};

}  // namespace ki
