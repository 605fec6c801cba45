#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/number.h"
#include "base/wording.h"
#include "document/json.h"
#include "identity/canonical.h"
#include "identity/sha256.h"
#include "rules/context.h"

namespace ki {
namespace {

/// What a workload asks of the outputs, apart from all else that it says.
struct Limits {
  explicit Limits(const Workload& of) : workload(&of) {
    Tree tree;
    const Node spec = parseTrustedJson(of.spec, tree);
    std::string rest;
    for (const Field field : spec.fields()) {
      if (field.key != "correctness") appendCanonical(rest.append(field.key), field.value);
    }
    problem = sha256(rest);
    for (const char* policy : {"nanPolicy", "infinityPolicy"}) {
      if (spec["correctness"][policy].text() == "ignore") ignored.insert(policy);
    }
  }

  bool isExact() const {
    return workload->comparator.view().starts_with("exact") ||
           workload->comparator.view().starts_with("bitwise");
  }
  bool boundsError() const { return isExact() || workload->maxAbsoluteError || workload->maxRelativeError; }

  const Workload* workload;
  Digest problem;
  std::set<std::string_view> ignored;
};

/// How `own` lets through what `elder` does not.
std::vector<std::string> loosenings(const Limits& own, const Limits& elder) {
  const Workload& now = *own.workload;
  const Workload& then = *elder.workload;
  if (then.comparator == kNoComparator) return {};
  if (now.comparator == kNoComparator) return {"it asks for no check of the outputs"};
  std::vector<std::string> found;
  const auto add = [&](std::string_view field, double value, Figure before) {
    found.push_back(fmt::format("{} is {} here, and {} there", field, formatNumber(value),
                                before ? formatNumber(*before) : "not stated"));
  };
  if (elder.boundsError() && !own.boundsError()) found.emplace_back("it states no limit of the error");
  // An element may pass by either limit, so one that is left out allows nothing.
  if (elder.boundsError() && *now.maxAbsoluteError > then.maxAbsoluteError.orElse(0))
    add("maxAbsoluteError", *now.maxAbsoluteError, then.maxAbsoluteError);
  if (elder.boundsError() && *now.maxRelativeError > then.maxRelativeError.orElse(0))
    add("maxRelativeError", *now.maxRelativeError, then.maxRelativeError);
  if (*now.requiredMatchedRatio < then.requiredMatchedRatio.orElse(1))
    add("requiredMatchedRatio", *now.requiredMatchedRatio, then.requiredMatchedRatio);
  for (const std::string_view policy : own.ignored) {
    if (!elder.ignored.contains(policy)) found.push_back(fmt::format("its {} is ignore", policy));
  }
  return found;
}

/// The limit by which a workload admits anything, or an empty text.
std::string vacuousLimit(const Workload& workload) {
  if (*workload.maxRelativeError >= 1)
    return fmt::format("a maxRelativeError of {}", formatNumber(*workload.maxRelativeError));
  if (*workload.maxAbsoluteError >= 1000)
    return fmt::format("a maxAbsoluteError of {}", formatNumber(*workload.maxAbsoluteError));
  if (*workload.requiredMatchedRatio <= 0.5)
    return fmt::format("a requiredMatchedRatio of {}", formatNumber(*workload.requiredMatchedRatio));
  return "";
}

void judgeLimits(Context& context, const Limits& own, const std::vector<Limits>& elders) {
  const Workload& workload = *own.workload;
  context.checked(workload);
  for (const Limits& elder : elders) {
    const std::vector<std::string> found = loosenings(own, elder);
    if (found.empty()) continue;
    context.report(workload, "/spec/correctness",
                   fmt::format("this workload is the published {} with looser limits: {}",
                               quote(elder.workload->name), fmt::join(found, "; ")),
                   "use the published workload, so that the run meets its rivals");
    return;
  }
  if (const std::string limit = vacuousLimit(workload); !limit.empty()) {
    context.report(workload, "/spec/correctness", fmt::format("{} lets wrong outputs pass", limit),
                   "state limits that only right outputs meet");
  }
}

void checkLooseTolerance(Context& context) {
  const Catalog* base = context.evidence().base();
  if (base == nullptr) return context.skipped(context.linted<Workload>().size());
  std::vector<Limits> added;
  std::set<Digest> operations;
  for (const Workload* workload : context.linted<Workload>()) {
    if (base->find(workload->digest) != nullptr) continue;
    added.emplace_back(*workload);
    operations.insert(workload->operationDigest());
  }
  std::map<Digest, std::vector<Limits>> published;
  for (const Workload* workload : base->all<Workload>()) {
    if (!operations.contains(workload->operationDigest())) continue;
    const Limits limits(*workload);
    published[limits.problem].push_back(limits);
  }
  for (const Limits& own : added) judgeLimits(context, own, published[own.problem]);
}

}  // namespace

extern const Rule kLooseTolerance = {
    "loose-tolerance",
    Severity::warning,
    "With --base: a new workload is a published one with looser limits, or admits any output",
    R"(Such a workload starts a cohort and a board of its own, which wrong code can lead. Limits are looser if
they allow a greater error or fewer matches, ignore NaNs or infinities, or drop the check. They admit anything
from a relative error of 1, from an absolute error of 1,000, and where no more than half of the elements must
match.)",
    "A pull request copies a workload, and sets its maxAbsoluteError to 1e9.",
    checkLooseTolerance};

}  // namespace ki
