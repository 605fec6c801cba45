#include "analysis/comparability.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <set>

#include "analysis/difference.h"
#include "document/json.h"

namespace ki {
namespace {

using Clauses = std::vector<std::string>;
constexpr size_t kMostClauses = 20;

/// Words how the runs of one comparison differ. Each dimension is told by the first run that has each value.
template <typename RunType>
class Contrast {
 public:
  explicit Contrast(std::span<const AnyRun* const> runs) {
    for (const AnyRun* run : runs) runs_.push_back(run->as<RunType>());
  }

  /// A value that a run states in words. A run that gives nothing differs from none.
  template <typename Get>
  Clauses stated(std::string_view field, const Get& get) const {
    Clauses clauses;
    forEachPair(get, [&](const RunType& a, const RunType& b) {
      clauses.push_back(clause(
          {std::string(field), std::string(get(a).value_or("")), std::string(get(b).value_or(""))}, a, b));
    });
    return clauses;
  }

  /// A manifest that the runs name, among the runs that `counts` picks.
  template <typename Counts>
  Clauses named(size_t slot, const Counts& counts) const {
    Clauses clauses;
    forEachPair(
        [&](const RunType& run) {
          return counts(run) ? std::optional(run.references[slot].digest) : std::nullopt;
        },
        [&](const RunType& a, const RunType& b) {
          if (clauses.size() > kMostClauses) return;
          for (const Difference& difference : differences(a.references[slot], b.references[slot]))
            clauses.push_back(clause(difference, a, b));
        });
    return clauses;
  }
  Clauses named(size_t slot) const {
    return named(slot, [](const RunType& /*run*/) { return true; });
  }

  const std::vector<const RunType*>& runs() const { return runs_; }

 private:
  template <typename Get, typename Visit>
  void forEachPair(const Get& get, const Visit& visit) const {
    std::set<decltype(get(*runs_[0]))> seen;
    const RunType* first = nullptr;
    for (const RunType* run : runs_) {
      const auto value = get(*run);
      if (!value || !seen.insert(value).second) continue;
      if (first != nullptr) visit(*first, *run);
      if (first == nullptr) first = run;
    }
  }

  static std::vector<Difference> differences(const Reference& a, const Reference& b) {
    if (a.target == nullptr || b.target == nullptr)
      return {{"the digest", a.digest.brief(), b.digest.brief()}};
    Tree tree;
    const auto specOf = [&](const Reference& reference) {
      return parseTrustedJson(static_cast<const Described*>(reference.target)->spec, tree);
    };
    if (a.target->kind != b.target->kind)
      return {{"the kind", std::string(nameOf(a.target->kind)), std::string(nameOf(b.target->kind))}};
    const auto* first = a.target->as<Workload>();
    const auto* second = b.target->as<Workload>();
    if (first == nullptr || first->operationDigest() == second->operationDigest())
      return differencesBetween(specOf(a), specOf(b));
    // The axes and tensors of two operations have nothing to do with each other.
    const auto shown = [](const Workload& workload) {
      const std::string digest = workload.operationDigest().brief();
      return workload.operation() == nullptr ? digest
                                             : fmt::format("{} ({})", workload.operation()->name, digest);
    };
    return {{"the operation", shown(*first), shown(*second)}};
  }

  std::string clause(const Difference& difference, const RunType& a, const RunType& b) const {
    const bool two = runs_.size() == 2;
    return fmt::format("{} is {} in {} and {} in {}", difference.field, difference.first,
                       two ? "one" : a.name.view(), difference.second, two ? "the other" : b.name.view());
  }

  std::vector<const RunType*> runs_;
};

void addObstacle(std::vector<Obstacle>& obstacles, Obstacle::Kind kind, std::string_view what,
                 const Clauses& clauses) {
  if (clauses.empty()) return;
  const std::span<const std::string> shown(clauses.data(), std::min(clauses.size(), kMostClauses));
  obstacles.push_back({kind, fmt::format("different {}: {}{}", what, fmt::join(shown, "; "),
                                         shown.size() < clauses.size() ? "; and more" : "")});
}

std::optional<std::string_view> familyOf(const Run& run) {
  if (run.protocol() == nullptr) return {};
  return run.protocol()->family.empty() ? "not stated" : run.protocol()->family.view();
}

/// If a protocol is not loaded, its family is unknown, and all of them are contrasted.
Clauses protocolsWithinFamilies(const Contrast<Run>& runs) {
  std::set<std::optional<std::string_view>> families;
  for (const Run* run : runs.runs()) families.insert(familyOf(*run));
  if (families.contains(std::nullopt)) return runs.named(Run::kProtocol);
  Clauses clauses;
  for (const auto& family : families) {
    if (clauses.size() > kMostClauses) break;
    const Clauses own = runs.named(Run::kProtocol, [&](const Run& run) { return familyOf(run) == family; });
    clauses.insert(clauses.end(), own.begin(), own.end());
  }
  return clauses;
}

void contrastKernelRuns(const Contrast<Run>& runs, bool digestsAlone, std::vector<Obstacle>& obstacles) {
  Clauses hosts = runs.named(Run::kEnvironment);
  const auto hostOf = [&](const Run& run) {
    return digestsAlone || run.host.empty() ? std::nullopt : std::optional(run.host.view());
  };
  for (std::string& clause : runs.stated("the host", hostOf)) hosts.push_back(std::move(clause));
  addObstacle(obstacles, Obstacle::Kind::host, "hosts", hosts);
  addObstacle(obstacles, Obstacle::Kind::family, "protocol families",
              runs.stated("comparability.family", familyOf));
  addObstacle(obstacles, Obstacle::Kind::other, "protocols", protocolsWithinFamilies(runs));
  addObstacle(obstacles, Obstacle::Kind::other, "workloads", runs.named(Run::kWorkload));
  addObstacle(obstacles, Obstacle::Kind::other, "metrics",
              runs.stated("the primary measurement", [](const Run& run) {
                return run.primary() ? std::optional(run.metricKey()) : std::nullopt;
              }));
}

void contrastServingRuns(const Contrast<ServingRun>& runs, std::vector<Obstacle>& obstacles) {
  const auto part = [&](std::string_view field, Symbol ServingRun::*member) {
    return runs.stated(field, [&](const ServingRun& run) { return std::optional((run.*member).view()); });
  };
  addObstacle(obstacles, Obstacle::Kind::host, "hosts", part("the topology", &ServingRun::topologyKey));
  addObstacle(obstacles, Obstacle::Kind::other, "models", runs.named(ServingRun::kModel));
  addObstacle(obstacles, Obstacle::Kind::other, "workloads", runs.named(ServingRun::kWorkload));
  addObstacle(obstacles, Obstacle::Kind::other, "protocols",
              part("the harness and placement", &ServingRun::harnessKey));
  addObstacle(obstacles, Obstacle::Kind::other, "quality policies",
              part("qualityPolicy", &ServingRun::qualityPolicy));
  addObstacle(obstacles, Obstacle::Kind::other, "metrics",
              part("the set of metrics", &ServingRun::metricSetKey));
}

}  // namespace

std::vector<Obstacle> findObstacles(std::span<const AnyRun* const> runs, Hindsight hindsight) {
  std::vector<Obstacle> obstacles;
  const auto kernelRuns = static_cast<size_t>(
      std::ranges::count_if(runs, [](const AnyRun* run) { return run->kind == Kind::run; }));
  if (kernelRuns == runs.size()) {
    contrastKernelRuns(Contrast<Run>(runs), hindsight == Hindsight::none, obstacles);
  } else if (kernelRuns == 0) {
    contrastServingRuns(Contrast<ServingRun>(runs), obstacles);
  } else {
    obstacles.push_back(
        {Obstacle::Kind::other, "different kinds: a kernel run cannot be compared with a serving run"});
  }
  for (const AnyRun* run : runs) {
    if (const auto eligible = eligibility(*run, hindsight); !eligible) {
      obstacles.push_back({Obstacle::Kind::other,
                           fmt::format("{} is not ranked: it {}", run->name, eligible.error()),
                           run->isSpoilt ? run : nullptr});
    }
  }
  return obstacles;
}

std::optional<std::string> describeUnstatedHost(std::span<const AnyRun* const> runs) {
  const Run* stating = nullptr;
  const Run* silent = nullptr;
  for (const AnyRun* any : runs) {
    const Run* run = any->as<Run>();
    if (run == nullptr) continue;
    const Run*& first = run->host.empty() ? silent : stating;
    if (first == nullptr) first = run;
  }
  if (stating == nullptr || silent == nullptr) return {};
  return fmt::format("{} states the host {}, and {} states none, so they may be of different machines",
                     stating->name, stating->host, silent->name);
}

}  // namespace ki
