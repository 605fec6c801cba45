#pragma once

#include <string>
#include <vector>

#include "analysis/time_floor.h"
#include "survey/survey.h"

namespace ki {

/// One thing that a sceptic would ask about a run, and the answer.
struct Fact {
  enum class State : uint8_t { wrong, established, open };

  std::string_view topic;
  State state = State::open;
  std::string sentence;
};

inline constexpr std::array kFactStates = {Fact::State::wrong, Fact::State::established, Fact::State::open};

/// As the JSON spells it.
std::string_view nameOf(Fact::State state);

/// Says what the checks have established about a run, and what they have not.
class FactFinder {
 public:
  explicit FactFinder(const LintResult& result);

  std::vector<Fact> factsOf(const SurveyedRun& one) const;

 private:
  using Verifies = RuleTraits::Verifies;

  /// What the rules that verify something have against a fact: a finding, or that one of them is switched
  /// off.
  std::optional<Fact> objection(std::string_view topic, const SurveyedRun& one,
                                std::initializer_list<Verifies> what) const;
  /// Call these two only where objection() gave nothing, since the rule must have run.
  bool passed(Verifies what, const AnyRun& run) const {
    return outcomes_.at(what)->of(run) == RuleOutcome::passed;
  }
  std::optional<std::string_view> obstacleTo(Verifies what, const Run& run) const {
    return outcomes_.at(what)->obstacleFor(run);
  }

  Fact ofDigests(const SurveyedRun& one) const;
  Fact ofSource(const SurveyedRun& one, const Run& run) const;
  std::optional<Fact> ofCode(const SurveyedRun& one, const Run& run) const;
  Fact ofInterval(const SurveyedRun& one, const Run& run) const;
  Fact ofLimit(const SurveyedRun& one, const Run& run) const;
  Fact ofOutputs(const SurveyedRun& one, const Run& run) const;
  Fact ofSamples(const SurveyedRun& one, const Run& run) const;
  Fact ofReruns(const AnyRun& run) const;
  void addPageFacts(const SurveyedRun& one, std::vector<Fact>& facts) const;

  const LintResult& lint_;
  TimeFloors floors_;
  std::map<Verifies, const RuleOutcomes*> outcomes_;
  std::map<Verifies, std::string_view> switchedOff_;
  std::unordered_map<Digest, std::vector<const PageLine*>> pageLines_;
};

}  // namespace ki
