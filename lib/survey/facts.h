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
  /// What some rules have to say against a fact: a finding, or that one of them is switched off.
  std::optional<Fact> objection(std::string_view topic, const SurveyedRun& one,
                                std::initializer_list<const Rule*> rules) const;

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
  std::unordered_set<std::string_view> rulesRun_;
  std::unordered_map<Digest, std::vector<const PageLine*>> pageLines_;
};

}  // namespace ki
