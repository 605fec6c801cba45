#include "sources/kernelbench/rebuild.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "base/wording.h"

namespace ki::kernelbench {
namespace {

/// The rebuilt run with the claim's own values for the two digests that depend on the cited commit.
ManifestRef withClaimedDigests(const RunManifests& rebuilt, const RunClaim& claim) {
  const std::string json =
      replaceAll(rebuilt.run->json, rebuilt.workload->digest.text(), claim.workload.text());
  return sealManifest(replaceAll(json, rebuilt.implementation->digest.text(), claim.implementation.text()));
}

}  // namespace

Rebuilt Rebuilder::rebuild(const RunClaim& claim) {
  if (claim.externalId.empty()) return {.failure = "it has no externalId"};
  const auto id = RunId::parse(claim.externalId);
  if (!id) {
    return {.failure = fmt::format("its externalId {} is not <host>/<{} or {}>/level<1-3>/<problem>.py",
                                   quote(claim.externalId), kModes[0].name, kModes[1].name)};
  }
  Rebuilt rebuilt = claim.commit ? rebuildCited(*id, claim) : rebuildUncited(*id, claim);
  const std::string timingPath = id->timings.path();
  if (rebuilt.failure.empty() && checkout_.hasHistory() &&
      !checkout_.blobAt(rebuilt.commit, timingPath).empty()) {
    const std::string modulePath = id->problem.path();
    const EntryAt timed = history_.origin({rebuilt.commit, timingPath, id->problem});
    rebuilt.timedAt = timed.commit;
    if (checkout_.blobAt(timed.commit, timed.problem.path()) !=
        checkout_.blobAt(rebuilt.commit, modulePath)) {
      rebuilt.staleness = fmt::format(
          "this run cites {} as of {:.8}, but the module was another at {:.8}, where its figures last "
          "changed",
          modulePath, rebuilt.commit, rebuilt.timedAt);
    }
  }
  rebuilt.trustsDate = true;
  return rebuilt;
}

Rebuilt Rebuilder::rebuildCited(const RunId& id, const RunClaim& claim) {
  const std::string& cited = *claim.commit;
  if (hasCommit(cited)) return buildFrom(cited, cited, id, claim);
  if (!checkout_.hasHistory()) return buildFrom(checkout_.head(), cited, id, claim);
  return {.failure = fmt::format("its operation cites commit {}, which the checkout does not have", cited)};
}

Rebuilt Rebuilder::rebuildUncited(const RunId& id, const RunClaim& claim) {
  Rebuilt atHead = buildFrom(checkout_.head(), checkout_.head(), id, claim);
  if (!atHead.failure.empty() || atHead.manifests.run->digest == claim.run) return atHead;
  const ManifestRef trusting = withClaimedDigests(atHead.manifests, claim);
  if (checkout_.git() == nullptr) {
    const RunManifests& known = atHead.manifests;
    return {.manifests = {.protocol = known.protocol, .environment = known.environment, .run = trusting},
            .partial = true};
  }
  if (trusting->digest != claim.run) return atHead;
  // HEAD has the same timing, and has merely moved on. An import's observedAt is its commit's time.
  for (const std::string& commit : commitsMadeAt(claim.observedAt)) {
    Rebuilt earlier = buildFrom(commit, commit, id, claim);
    if (earlier.failure.empty() && earlier.manifests.run->digest == claim.run) return earlier;
  }
  return atHead;
}

Rebuilt Rebuilder::buildFrom(const std::string& read, const std::string& cited, const RunId& id,
                             const RunClaim& claim) {
  auto snapshot = snapshots_.find(cited);
  if (snapshot == snapshots_.end()) {
    if (read.empty() && !filesOnDisk_) filesOnDisk_ = checkout_.filesOnDisk();
    snapshot =
        snapshots_.try_emplace(cited, read.empty() ? *filesOnDisk_ : checkout_.filesAt(read), cited, gpus_)
            .first;
  }
  auto built = snapshot->second.build(id, claim.observedAt, kPrecisions[0]);
  // Where a host's file states no precision, the run's own is taken at its word.
  const auto isClaimed = [&](const std::variant<RunManifests, Skip>& one) {
    const auto* parts = std::get_if<RunManifests>(&one);
    return parts != nullptr && parts->workload->digest == claim.workload;
  };
  for (const std::string_view precision : std::span(kPrecisions).subspan(1)) {
    if (id.timings.isPublished() || isClaimed(built)) break;
    if (auto cast = snapshot->second.build(id, claim.observedAt, precision); isClaimed(cast))
      built = std::move(cast);
  }
  if (const auto* skip = std::get_if<Skip>(&built)) return {.commit = read, .failure = skip->describe()};
  return {.commit = read, .manifests = std::get<RunManifests>(std::move(built))};
}

bool Rebuilder::hasCommit(const std::string& commit) {
  if (checkout_.git() == nullptr) return false;
  const auto [known, added] = hasCommit_.emplace(commit, commit == checkout_.head());
  if (added && !known->second) known->second = checkout_.git()->resolveCommit(commit) == commit;
  return known->second;
}

std::vector<std::string> Rebuilder::commitsMadeAt(std::string_view instant) {
  if (commits_.empty()) {
    for (DatedCommit& commit : checkout_.git()->history(checkout_.head())) {
      commits_[commit.instant].push_back(std::move(commit.id));
    }
  }
  const auto made = commits_.find(instant);
  return made == commits_.end() ? std::vector<std::string>() : made->second;
}

}  // namespace ki::kernelbench
