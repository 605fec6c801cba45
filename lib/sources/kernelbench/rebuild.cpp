#include "sources/kernelbench/rebuild.h"

#include <fmt/format.h>

#include "base/wording.h"

namespace ki::kernelbench {

Rebuilt RunRebuilder::rebuild(const RunClaim& claim) {
  if (claim.externalId.empty()) return {.failure = "it has no externalId"};
  const auto id = RunId::parse(claim.externalId);
  if (!id) {
    return {.failure = fmt::format("its externalId {} is not <host>/<{} or {}>/level<1-3>/<problem>.py",
                                   quote(claim.externalId), kModes[0].name, kModes[1].name)};
  }
  Rebuilt rebuilt = claim.commit ? rebuildCited(*id, claim) : rebuildUncited(*id, claim);
  const std::string timingPath = id->timings.path();
  if (!rebuilt.failure && repository_.hasHistory() &&
      !repository_.blobAt(rebuilt.commit, timingPath).empty()) {
    const std::string modulePath = id->problem.path();
    const EntryAt timed = history_.origin({rebuilt.commit, timingPath, id->problem});
    rebuilt.timedAt = timed.commit;
    if (repository_.blobAt(timed.commit, timed.problem.path()) !=
        repository_.blobAt(rebuilt.commit, modulePath)) {
      rebuilt.staleness = fmt::format(
          "this run cites {} as of {:.8}, but the module was another at {:.8}, where its figures last "
          "changed",
          modulePath, rebuilt.commit, rebuilt.timedAt);
    }
  }
  rebuilt.trustsDate = true;
  return rebuilt;
}

Rebuilt RunRebuilder::rebuildCited(const RunId& id, const RunClaim& claim) {
  const std::string& cited = *claim.commit;
  if (hasCommit(cited)) return buildFrom(cited, cited, id, claim);
  if (!repository_.hasHistory()) return buildFrom(repository_.head(), cited, id, claim);
  return {.failure = fmt::format("its operation cites commit {}, which the checkout does not have", cited)};
}

Rebuilt RunRebuilder::rebuildUncited(const RunId& id, const RunClaim& claim) {
  Rebuilt atHead = buildFrom(repository_.head(), repository_.head(), id, claim);
  if (atHead.failure || atHead.manifests.run->digest == claim.run) return atHead;
  // These two digests depend on the cited commit, which is not known.
  const ManifestRef trusting = rebound(*rebound(*atHead.manifests.run, Kind::workloadCase, claim.workload),
                                       Kind::implementation, claim.implementation);
  if (repository_.git() == nullptr) {
    const RunManifests& known = atHead.manifests;
    return {.manifests = {.protocol = known.protocol, .environment = known.environment, .run = trusting},
            .partial = true};
  }
  if (trusting->digest != claim.run) return atHead;
  // HEAD has the same timing, and has merely moved on. An import's observedAt is its commit's time.
  for (const std::string& commit : commitsMadeAt(claim.observedAt)) {
    Rebuilt earlier = buildFrom(commit, commit, id, claim);
    if (!earlier.failure && earlier.manifests.run->digest == claim.run) return earlier;
  }
  return atHead;
}

Rebuilt RunRebuilder::buildFrom(const std::string& read, const std::string& cited, const RunId& id,
                                const RunClaim& claim) {
  auto builder = builders_.find(cited);
  if (builder == builders_.end()) {
    if (read.empty() && !filesOnDisk_) filesOnDisk_ = repository_.filesOnDisk();
    builder =
        builders_.try_emplace(cited, read.empty() ? *filesOnDisk_ : repository_.filesAt(read), cited, gpus_)
            .first;
  }
  auto built = builder->second.build(id, claim.observedAt, kPrecisions[0]);
  // Where a host's file states no precision, the run's own is taken at its word.
  const auto isClaimed = [&](const auto& parts) {
    return parts && parts->workload->digest == claim.workload;
  };
  for (const std::string_view precision : std::span(kPrecisions).subspan(1)) {
    if (id.timings.isPublished() || isClaimed(built)) break;
    if (auto cast = builder->second.build(id, claim.observedAt, precision); isClaimed(cast))
      built = std::move(cast);
  }
  if (!built) return {.commit = read, .failure = built.error().describe()};
  return {.commit = read, .manifests = std::move(*built)};
}

bool RunRebuilder::hasCommit(const std::string& commit) {
  if (repository_.git() == nullptr) return false;
  const auto [known, added] = hasCommit_.emplace(commit, commit == repository_.head());
  if (added && !known->second) known->second = repository_.git()->resolveCommit(commit) == commit;
  return known->second;
}

std::vector<std::string> RunRebuilder::commitsMadeAt(std::string_view instant) {
  if (commits_.empty()) {
    for (DatedCommit& commit : repository_.git()->history(repository_.head())) {
      commits_[commit.instant].push_back(std::move(commit.id));
    }
  }
  const auto made = commits_.find(instant);
  return made == commits_.end() ? std::vector<std::string>() : made->second;
}

}  // namespace ki::kernelbench
