#include "rules/registry.h"

#include "base/error.h"
#include "base/wording.h"

namespace ki {

extern const Rule kSyntax, kDuplicateKey, kLimitExceeded, kMultipleDocuments, kNonStandardJson,
    kUnrecognizedDocument, kSchema;
extern const Rule kDigestMismatch, kUnresolvedReference, kUnverifiedReference, kUnreferencedManifest,
    kUnknownProject, kOperationNameConflict, kComparisonKeyMismatch, kClaimMismatch, kArtifactMismatch,
    kRegistryWouldRefuse;
extern const Rule kCiMismatch, kCiUnverifiable, kDuplicateMeasurement, kStatisticOrder, kInfeasibleStatistics,
    kNativeMetricMismatch, kPrimaryValueMissing, kImpreciseMean, kSingleSample, kRankedBackwards;
extern const Rule kOperationMismatch, kOperationInconsistent, kWorkloadMismatch, kAxisUnbound,
    kSuiteDuplicateId, kProtocolMismatch, kComparatorMismatch, kUnsupportedTarget, kHardwareMismatch,
    kArchitectureUnknown, kToleranceExceeded, kCorrectnessErrorMissing, kEvidenceMissing, kObservedInFuture,
    kFasterThanLight, kImpossibleTime;
extern const Rule kCrossHostComparison, kCrossFamilyComparison, kIncomparableRuns, kComparisonClaimFalse,
    kCohortMixesHosts, kHostUnstated, kCacheUnstated, kNearDuplicate, kRerunDisagrees, kRecordOutlier,
    kRecordJump;
extern const Rule kPublishedRecordChanged, kPublishedRecordRenamed, kExternalIdReused, kLooseTolerance,
    kGateChanged, kUnusedBaselineEntry;
extern const Rule kRunRefuted, kRefutedClaimRepeated, kSignatureInvalid, kVerificationUntrusted;
extern const Rule kSourceMismatch, kStaleSource;

std::span<const Topic> topics() {
  static const std::vector<Topic> kTopics = {
      {"Input",
       {&kSyntax, &kDuplicateKey, &kLimitExceeded, &kMultipleDocuments, &kNonStandardJson,
        &kUnrecognizedDocument, &kSchema}},
      {"Identity",
       {&kDigestMismatch, &kUnresolvedReference, &kUnverifiedReference, &kUnreferencedManifest,
        &kUnknownProject, &kOperationNameConflict, &kComparisonKeyMismatch, &kClaimMismatch,
        &kArtifactMismatch, &kRegistryWouldRefuse}},
      {"Statistics",
       {&kCiMismatch, &kCiUnverifiable, &kDuplicateMeasurement, &kStatisticOrder, &kInfeasibleStatistics,
        &kNativeMetricMismatch, &kPrimaryValueMissing, &kImpreciseMean, &kSingleSample, &kRankedBackwards}},
      {"Consistency",
       {&kOperationMismatch, &kOperationInconsistent, &kWorkloadMismatch, &kAxisUnbound, &kSuiteDuplicateId,
        &kProtocolMismatch, &kComparatorMismatch, &kUnsupportedTarget, &kHardwareMismatch,
        &kArchitectureUnknown, &kToleranceExceeded, &kCorrectnessErrorMissing, &kEvidenceMissing,
        &kObservedInFuture, &kFasterThanLight, &kImpossibleTime}},
      {"Comparisons",
       {&kCrossHostComparison, &kCrossFamilyComparison, &kIncomparableRuns, &kComparisonClaimFalse,
        &kHostUnstated, &kCacheUnstated, &kCohortMixesHosts, &kNearDuplicate, &kRerunDisagrees,
        &kRecordOutlier, &kRecordJump}},
      {"History",
       {&kPublishedRecordChanged, &kPublishedRecordRenamed, &kExternalIdReused, &kLooseTolerance,
        &kGateChanged, &kUnusedBaselineEntry}},
      {"Source", {&kSourceMismatch, &kStaleSource}},
      {"Reruns", {&kRunRefuted, &kRefutedClaimRepeated, &kSignatureInvalid, &kVerificationUntrusted}},
  };
  return kTopics;
}

const std::vector<const Rule*>& allRules() {
  static const std::vector<const Rule*> kRules = [] {
    std::vector<const Rule*> rules;
    for (const Topic& topic : topics()) rules.insert(rules.end(), topic.rules.begin(), topic.rules.end());
    return rules;
  }();
  return kRules;
}

const Rule* findRule(std::string_view name) {
  for (const Rule* rule : allRules()) {
    if (rule->name == name) return rule;
  }
  return nullptr;
}

const Rule& requireRule(std::string_view name) {
  if (const Rule* rule = findRule(name)) return *rule;
  std::vector<std::string_view> names;
  for (const Rule* rule : allRules()) names.push_back(rule->name);
  const std::string guess = didYouMean(name, names);
  throw Error("there is no rule {}; {}", quote(name),
              guess.empty() ? "kilint --list-rules names them" : guess);
}

RuleSelection selectRules(const std::vector<std::string>& select, const std::vector<std::string>& ignore) {
  RuleSelection selection;
  for (const Rule* rule : allRules()) {
    if (select.empty()) selection[rule->name] = rule->severity;
  }
  for (const std::string& name : select) {
    const Rule& rule = requireRule(name);
    selection[rule.name] = rule.severity;
  }
  for (const std::string& name : ignore) selection.erase(requireRule(name).name);
  return selection;
}

RuleSelection inputRules() {
  RuleSelection selection;
  for (const Rule* rule : topics().front().rules) selection[rule->name] = rule->severity;
  return selection;
}

}  // namespace ki
