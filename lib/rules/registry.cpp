#include "rules/registry.h"

#include <array>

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
    kCohortMixesHosts, kHostUnstated, kNearDuplicate, kRerunDisagrees, kRecordOutlier, kRecordJump;
extern const Rule kPublishedRecordChanged, kGateChanged, kUnusedBaselineEntry;
extern const Rule kRunRefuted, kSignatureInvalid, kVerificationUntrusted;
extern const Rule kSourceMismatch, kStaleSource;

std::span<const Topic> topics() {
  static const std::array kInput = {
      &kSyntax,          &kDuplicateKey,         &kLimitExceeded, &kMultipleDocuments,
      &kNonStandardJson, &kUnrecognizedDocument, &kSchema};
  static const std::array kIdentity = {
      &kDigestMismatch,   &kUnresolvedReference,   &kUnverifiedReference,   &kUnreferencedManifest,
      &kUnknownProject,   &kOperationNameConflict, &kComparisonKeyMismatch, &kClaimMismatch,
      &kArtifactMismatch, &kRegistryWouldRefuse};
  static const std::array kStatistics = {
      &kCiMismatch,           &kCiUnverifiable,       &kDuplicateMeasurement, &kStatisticOrder,
      &kInfeasibleStatistics, &kNativeMetricMismatch, &kPrimaryValueMissing,  &kImpreciseMean,
      &kSingleSample,         &kRankedBackwards};
  static const std::array kConsistency = {
      &kOperationMismatch, &kOperationInconsistent, &kWorkloadMismatch,   &kAxisUnbound,
      &kSuiteDuplicateId,  &kProtocolMismatch,      &kComparatorMismatch, &kUnsupportedTarget,
      &kHardwareMismatch,  &kArchitectureUnknown,   &kToleranceExceeded,  &kCorrectnessErrorMissing,
      &kEvidenceMissing,   &kObservedInFuture,      &kFasterThanLight,    &kImpossibleTime};
  static const std::array kComparisons = {&kCrossHostComparison, &kCrossFamilyComparison,
                                          &kIncomparableRuns,    &kComparisonClaimFalse,
                                          &kHostUnstated,        &kCohortMixesHosts,
                                          &kNearDuplicate,       &kRerunDisagrees,
                                          &kRecordOutlier,       &kRecordJump};
  static const std::array kHistory = {&kPublishedRecordChanged, &kGateChanged, &kUnusedBaselineEntry};
  static const std::array kReruns = {&kRunRefuted, &kSignatureInvalid, &kVerificationUntrusted};
  static const std::array kSource = {&kSourceMismatch, &kStaleSource};

  static const std::array kTopics = {
      Topic{"Input", kInput},
      Topic{"Identity", kIdentity},
      Topic{"Statistics", kStatistics},
      Topic{"Consistency", kConsistency},
      Topic{"Comparisons", kComparisons},
      Topic{"History", kHistory},
      Topic{"Source", kSource},
      Topic{"Reruns", kReruns},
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

}  // namespace ki
