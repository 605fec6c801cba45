#pragma once

#include <map>
#include <string_view>

#include "base/finding.h"
#include "base/strings.h"

namespace ki {

class Context;
struct Rule;

/// What the rest of kitools must know of a rule. Nothing else may go by a rule's name.
struct RuleTraits {
  /// What it judges besides the records. One that needs the others' `findings` runs after them.
  enum class Needs : uint8_t { nothing, artifacts, source, wholeCohorts, findings };
  /// What a run that passes it is shown to have right. The summary and kireport find its outcomes by this.
  enum class Verifies : uint8_t {
    nothing,
    digests,
    keys,
    claims,
    source,
    code,
    intervals,
    bounds,
    outputs,
    samples
  };

  Needs needs = Needs::nothing;
  Verifies verifies = Verifies::nothing;
  /// False for a rule about the gate itself.
  bool baselinable = true;
  /// The subject is a digest that leads nowhere, and one finding stands for all manifests that name it.
  bool reportsMissing = false;
  /// A run with its error is not what its file shows, or has no sound value. It is ranked nowhere.
  bool spoilsRank = false;
  /// Its findings carry fixes.
  bool fixes = false;
  /// Its error is about the time alone, which a rerun can put to the test.
  bool leavesRerunnable = false;
  /// The milder rule whose finding gives way to this one's, and whose baseline entries cover it.
  const Rule* replaces = nullptr;
};

/// One lint rule. `kilint --explain` and the manual's page of rules are made of this text.
struct Rule {
  std::string_view name;
  Severity severity;
  /// What it finds, in one line.
  std::string_view summary;
  /// Why that matters, and the exact condition. Its line ends stand for spaces.
  std::string_view why;
  /// A case that it reports.
  std::string_view example;
  void (*check)(Context& context);
  RuleTraits traits;

  std::string explanation() const { return replaceAll(why, "\n", " "); }
};

/// The rules that run, by name, each with the severity of its findings.
using RuleSelection = std::map<std::string_view, Severity>;

struct Topic {
  std::string_view title;
  std::vector<const Rule*> rules;
};

}  // namespace ki
