#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/placings.h"
#include "lint/lint.h"

namespace ki {

struct SurveyedRun {
  const AnyRun* run = nullptr;
  /// The cohort of the run's key, whether or not the run is ranked there. Null if no run is.
  const Cohort* cohort = nullptr;
  /// The rank is 0 for an unranked run, and `placing.run` is null for one with no primary value.
  Placing placing;
  /// The findings about the run, about what it names, and about its cohort.
  std::vector<const Finding*> findings;
  /// When the newest verdict that counts was given, if there is one.
  std::string_view verifiedAt;

  /// The rules of its findings, each once and in order.
  std::vector<std::string_view> rules() const;
};

using SurveyedRuns = std::vector<const SurveyedRun*>;

/// The checked runs of a lint, each with what was found about it. It points into the lint's result.
class Survey {
 public:
  explicit Survey(const LintResult& result);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;

  const LintResult& lint() const { return lint_; }
  /// The cohorts that have a checked run.
  const std::vector<Cohort>& cohorts() const { return cohorts_; }
  /// In path order.
  const SurveyedRuns& runs() const { return all_; }
  /// Null for any other digest, such as that of a run in a catalog.
  const SurveyedRun* find(const Digest& run) const;

 private:
  const LintResult& lint_;
  std::vector<Cohort> cohorts_;
  std::vector<SurveyedRun> runs_;
  SurveyedRuns all_;
  std::unordered_map<Digest, size_t> indexes_;
};

/// The figure that stands for a run: its primary value, or a serving run's first. Empty if it has none.
std::string leadingFigureOf(const SurveyedRun& one);
/// "NVIDIA H100 PCIe".
std::string gpuOf(const AnyRun& run);
/// The name of its source, or "own" for a run that its author measured.
std::string originOf(const AnyRun& run);

/// How well some runs are supported.
struct Tally {
  void add(const SurveyedRun& one);

  std::string label;
  size_t runs = 0;
  size_t withFindings = 0;
  size_t timeOnly = 0;
  std::array<size_t, kStandings.size()> standings{};
  std::array<size_t, kProofs.size()> proofs{};
};

/// A tally for each label that the runs have, the largest first.
std::vector<Tally> tallyBy(const SurveyedRuns& runs,
                           const std::function<std::string(const AnyRun&)>& labelOf);

}  // namespace ki
