#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "analysis/difference.h"
#include "analysis/respelling.h"
#include "base/strings.h"
#include "base/wording.h"
#include "document/json.h"
#include "identity/sha256.h"
#include "rules/context.h"

namespace ki {
namespace {

constexpr const char* kRespeltHelp = "spell it as the other does, so that their runs are ranked together";

/// The records of a type, with those first that the others should have followed.
template <typename T>
std::vector<const T*> eldestFirst(const Context& context) {
  std::vector<const T*> records = context.catalog().all<T>();
  const auto added = std::stable_partition(records.begin(), records.end(),
                                           [&](const T* one) { return !context.isNew(*one); });
  std::stable_partition(records.begin(), added, [](const T* one) { return !one->linted; });
  return records;
}

/// Calls `visit` with each record that has the same loose text as an elder one, and with that elder.
template <typename T, typename Loosen, typename Visit>
void forEachRespelt(const std::vector<const T*>& records, const Loosen& loosen, const Visit& visit) {
  std::unordered_map<Digest, const T*> elders;
  for (const T* record : records) {
    const auto [elder, isFirst] = elders.try_emplace(sha256(loosen(*record)), record);
    if (!isFirst) visit(*record, *elder->second);
  }
}

void reportRespelt(Context& context, const Described& record, const Described& elder, std::string_view noun) {
  if (!record.linted) return;
  const Workload* workload = record.as<Workload>();
  const bool byOperation = workload != nullptr && workload->operation() != elder.as<Workload>()->operation();
  const Described& own = byOperation ? *workload->operation() : record;
  const Described& other = byOperation ? *elder.as<Workload>()->operation() : elder;
  Tree tree;
  const Difference first =
      differencesBetween(parseTrustedJson(own.spec, tree), parseTrustedJson(other.spec, tree)).at(0);
  const bool bySpaces = first.first != first.second && trim(first.first) == trim(first.second);
  context.report(
      record, "/spec",
      fmt::format("this {} differs from {} only in spelling, which splits their cohorts: {}{} is {} here, "
                  "and {} there",
                  noun, elder.name, byOperation ? "the operation's " : "", first.field,
                  bySpaces ? quote(first.first) : first.first, bySpaces ? quote(first.second) : first.second),
      kRespeltHelp);
  context.note(elder.origin, "/metadata/name", "the other is here");
}

void checkManifests(Context& context) {
  const auto check = [&]<typename T>(const std::vector<const T*>& records, std::string_view noun,
                                     const auto& loosen) {
    for (const T* record : context.linted<T>()) context.checked(*record);
    forEachRespelt(records, loosen,
                   [&](const T& one, const T& elder) { reportRespelt(context, one, elder, noun); });
  };
  check(eldestFirst<Environment>(context), "environment",
        [&](const Environment& one) { return looseSpec(one, *context.evidence().gpus); });
  check(eldestFirst<Protocol>(context), "protocol", [](const Protocol& one) { return looseSpec(one); });
  std::unordered_map<Digest, Digest> operations;
  forEachRespelt(
      eldestFirst<Operation>(context), [](const Operation& one) { return looseSpec(one); },
      [&](const Operation& one, const Operation& elder) { operations.emplace(one.digest, elder.digest); });
  check(eldestFirst<Workload>(context), "workload", [&](const Workload& one) {
    const auto elder = operations.find(one.operationDigest());
    return looseSpec(one, elder == operations.end() ? one.operationDigest() : elder->second);
  });
}

void checkMetrics(Context& context) {
  std::vector<const Run*> firstOfCohorts = eldestFirst<Run>(context);
  std::unordered_set<Digest> keys;
  std::erase_if(firstOfCohorts, [&](const Run* run) {
    return !run->key || !run->passed() || !keys.insert(*run->key).second;
  });
  const auto loosen = [](const Run& run) {
    std::string text = looseMetric(run);
    for (const size_t slot : {Run::kWorkload, Run::kProtocol, Run::kEnvironment})
      text += run.references[slot].digest.text();
    return text;
  };
  forEachRespelt(firstOfCohorts, loosen, [&](const Run& run, const Run& elder) {
    if (!run.linted) return;
    context.report(run, run.timing ? "/spec/timing/primaryStatistic" : "/spec/measurements/0",
                   fmt::format("this run is ranked by {}, and {} by {}, which splits their cohort",
                               run.metricKey(), elder.name, elder.metricKey()),
                   kRespeltHelp);
    context.note(elder.origin, "/metadata/name", "the other is here");
  });
}

void checkNearDuplicate(Context& context) {
  checkManifests(context);
  checkMetrics(context);
}

}  // namespace

extern const Rule kNearDuplicate = {
    "near-duplicate",
    Severity::warning,
    "Two manifests differ only in spelling, and so split a cohort",
    R"(A run that names the respelt one meets none of its rivals, and is first in a cohort of its own.
Environments and protocols are compared without letter case and outer spaces, and by the vocabulary.
Workloads, with their operations, and the primary measurements of runs are compared by the vocabulary alone.
The subject is the new one, or else the later in path order.)",
    "One environment has the form factor SXM, and another, the same in all else, has sxm5.",
    checkNearDuplicate,
    {.needs = RuleTraits::Needs::wholeCohorts}};

}  // namespace ki
