#include "survey/causes.h"

#include <algorithm>
#include <map>

#include "base/wording.h"
#include "rules/registry.h"

namespace ki {
namespace {

std::string describeShared(const SurveyedRuns& runs) {
  if (runs.size() < 2) return "";
  std::vector<std::string> shared;
  const auto addIfShared = [&](std::string_view noun, const auto& valueOf) {
    const auto value = valueOf(*runs[0]->run);
    if (std::ranges::all_of(runs, [&](const SurveyedRun* one) { return valueOf(*one->run) == value; }))
      shared.push_back(fmt::format("the {} {}", noun, value));
  };
  const std::span<const Slot> slots = slotsOf(runs[0]->run->kind);
  for (size_t slot = 0; slot < std::min<size_t>(slots.size(), Run::kProtocol); ++slot) {
    const Record* named = runs[0]->run->references[slot].target;
    if (named != nullptr && std::ranges::all_of(runs, [&](const SurveyedRun* one) {
          return one->run->references[slot].target == named;
        }))
      shared.push_back(fmt::format("the {} {}", slots[slot].noun, named->name));
  }
  if (!runs[0]->run->source.empty()) addIfShared("source", originOf);
  addIfShared("GPU", gpuOf);
  return listOf(shared);
}

}  // namespace

std::vector<RuleCauses> groupByCause(const std::vector<const Finding*>& findings, const SurveyedRuns& runs) {
  std::map<std::string_view, std::map<std::string_view, Cause>> byRule;
  std::unordered_map<const Finding*, Cause*> causeOf;
  for (const Finding* finding : findings) {
    Cause& cause = byRule[finding->rule][finding->message];
    cause.findings.push_back(finding);
    causeOf.emplace(finding, &cause);
  }
  for (const SurveyedRun* one : runs) {
    for (const Finding* finding : one->findings) {
      const auto found = causeOf.find(finding);
      if (found == causeOf.end()) continue;
      SurveyedRuns& affected = found->second->runs;
      if (affected.empty() || affected.back() != one) affected.push_back(one);
    }
  }
  std::vector<RuleCauses> groups;
  for (auto& [rule, causes] : byRule) {
    RuleCauses& group =
        groups.emplace_back(RuleCauses{findRule(rule), causes.begin()->second.first().severity});
    for (auto& [message, cause] : causes) {
      group.findings += cause.findings.size();
      cause.shared = describeShared(cause.runs);
      group.causes.push_back(std::move(cause));
    }
    std::ranges::stable_sort(group.causes, std::greater(), [](const Cause& cause) {
      return std::pair(cause.findings.size(), cause.runs.size());
    });
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const RuleCauses& group) { return std::pair(group.severity, group.findings); });
  return groups;
}

}  // namespace ki
