#include "survey/survey.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "base/strings.h"
#include "lint/subjects.h"

namespace ki {

std::vector<std::string_view> SurveyedRun::rules() const {
  std::vector<std::string_view> names(findings.size());
  std::ranges::transform(findings, names.begin(), &Finding::rule);
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

Survey::Survey(const LintResult& result) : lint_(result), cohorts_(cohortsOf(result.catalog)) {
  const FindingsBySubject findings(result.findings);
  std::unordered_set<Digest> keys;
  for (const AnyRun* run : result.catalog.all<AnyRun>(true)) {
    indexes_.emplace(run->digest, runs_.size());
    SurveyedRun& one = runs_.emplace_back(SurveyedRun{.run = run, .findings = findings.bearingOn(*run)});
    if (const Run* timed = run->as<Run>(); timed != nullptr && timed->primary())
      one.placing = placingOf({timed, timed->primary()->value, 0, timed->measuresRate()});
    if (const auto counting = result.evidence.reruns.counting(run->digest); !counting.empty())
      one.verifiedAt = counting.front()->verification->observedAtText;
    if (!run->key) continue;
    keys.insert(*run->key);
    findings.addAbout(*run->key, one.findings);
  }
  std::erase_if(cohorts_, [&](const Cohort& cohort) { return !keys.contains(cohort.key); });
  std::unordered_map<Digest, const Cohort*> byKey;
  for (const Cohort& cohort : cohorts_) {
    byKey.emplace(cohort.key, &cohort);
    for (const Ranked& ranked : cohort.ranking) {
      if (ranked.run->linted) runs_[indexes_.at(ranked.run->digest)].placing.rank = ranked.rank;
    }
  }
  for (SurveyedRun& one : runs_) {
    one.cohort = one.run->key ? byKey[*one.run->key] : nullptr;
    all_.push_back(&one);
  }
}

const SurveyedRun* Survey::find(const Digest& run) const {
  const auto found = indexes_.find(run);
  return found == indexes_.end() ? nullptr : &runs_[found->second];
}

std::string leadingFigureOf(const SurveyedRun& one) {
  if (one.placing.run != nullptr) return formatValue(one.placing);
  const std::span<const Measurement> figures = one.run->measurements;
  return figures.empty() ? "" : formatValue(figures[0].value, figures[0].unit);
}

std::string gpuOf(const AnyRun& run) {
  if (const auto* serving = run.as<ServingRun>()) return std::string(serving->accelerator.view());
  const Environment* environment = run.as<Run>()->environment();
  if (environment == nullptr) return "not loaded";
  if (contains(environment->product, environment->formFactor))
    return std::string(environment->product.view());
  return fmt::format("{} {}", environment->product, environment->formFactor);
}

std::string originOf(const AnyRun& run) {
  return std::string(run.source.empty() ? "own" : run.source.view());
}

void Tally::add(const SurveyedRun& one) {
  ++runs;
  withFindings += one.findings.empty() ? 0 : 1;
  timeOnly += one.run->isTimeOnly ? 1 : 0;
  ++standings.at(static_cast<size_t>(one.run->standing));
  const Run* timed = one.run->as<Run>();
  for (const Proof proof : kProofs)
    proofs.at(static_cast<size_t>(proof)) += timed != nullptr && checkProof(*timed, proof) ? 1 : 0;
}

std::vector<Tally> tallyBy(const SurveyedRuns& runs,
                           const std::function<std::string(const AnyRun&)>& labelOf) {
  std::map<std::string, Tally> byLabel;
  for (const SurveyedRun* one : runs) byLabel[labelOf(*one->run)].add(*one);
  std::vector<Tally> tallies;
  tallies.reserve(byLabel.size());
  for (const auto& [label, tally] : byLabel) tallies.emplace_back(tally).label = label;
  std::ranges::stable_sort(tallies, std::greater(), &Tally::runs);
  return tallies;
}

}  // namespace ki
