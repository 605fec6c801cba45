#include <unordered_map>

#include "base/wording.h"
#include "rules/context.h"

namespace ki {
namespace {

void checkSuiteDuplicateId(Context& context, const Workload& workload) {
  if (!workload.isSuite()) return;
  context.checked(workload);
  std::unordered_map<std::string_view, size_t> firsts;
  std::vector<size_t> repeats;
  for (size_t index = 0; index < workload.cases.size(); ++index) {
    if (!firsts.try_emplace(workload.cases[index].externalId, index).second) repeats.push_back(index);
  }
  if (repeats.empty()) return;
  const Symbol id = workload.cases[repeats[0]].externalId;
  context.report(
      workload, fmt::format("/spec/cases/{}/externalId", repeats[0]),
      fmt::format(
          "two cases have the externalId {}{}", quote(id),
          repeats.size() == 1 ? "" : fmt::format(" ({} in all repeat one)", counted(repeats.size(), "case"))),
      "remove a case that is listed twice, or give each its own id");
  context.note(workload.origin, fmt::format("/spec/cases/{}/externalId", firsts[id]), "the first is here");
}

}  // namespace

extern const Rule kSuiteDuplicateId = {
    "suite-duplicate-id",
    Severity::warning,
    "Two cases of a suite have the same externalId",
    "A case that is listed twice weighs double in the score, and results cannot be traced to their case.",
    "Two cases are both called m1024.",
    forEachLinted<Workload, checkSuiteDuplicateId>};

}  // namespace ki
