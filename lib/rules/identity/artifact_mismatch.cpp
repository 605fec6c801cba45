#include <cmath>
#include <set>

#include "base/wording.h"
#include "rules/context.h"
#include "rules/identity/artifacts.h"

namespace ki {
namespace {

using ArtifactFile = ArtifactEvidence::Found;

std::vector<std::string> sampleDisagreements(const SampleSummary& samples, const Timing& timing) {
  std::vector<std::string> found;
  const auto compare = [&](std::string_view name, Figure actual, Figure claimed, double allowed) {
    if (std::abs(*actual - *claimed) > allowed)
      found.push_back(fmt::format("their {} is {}, not {}", name, grouped(*actual), grouped(*claimed)));
  };
  compare("count", static_cast<double>(samples.count), timing.samples, 0);
  compare("mean", samples.mean, timing.mean, 1);
  compare("median", samples.median, timing.median, 1);
  compare("minimum", samples.minimum, timing.minimum, 1);
  compare("maximum", samples.maximum, timing.maximum, 1);
  if (samples.count == 0 && found.empty()) found.emplace_back("there are none");
  return found;
}

void judgeArtifact(Context& context, const LocalArtifact& artifact, const ArtifactFile& file) {
  const auto report = [&](std::string_view field, std::string_view what, const char* help) {
    context.report(
        context.catalog().placeOf(artifact.manifest, fmt::format("{}/{}", artifact.pointer, field)),
        artifact.subject, fmt::format("{} {}", quote(artifact.uri), what), help);
  };
  if (file.state == ArtifactFile::State::missing)
    return report("uri", "is not a file beside this manifest", "add the file, or name it by a URL");
  if (file.state == ArtifactFile::State::outside)
    return report("uri", "lies outside the tree that is being checked", "keep the file with the records");
  if (file.digest != artifact.digest) {
    return report("digest",
                  fmt::format("has the digest {}, not {}", file.digest.text(), artifact.digest.brief()),
                  "restore the file; git may have changed its line ends");
  }
  const Run* run = context.catalog().find(artifact.subject)->as<Run>();
  if (!file.samples || run == nullptr || !run->timing) return;
  const std::vector<std::string> disagreements = sampleDisagreements(*file.samples, *run->timing);
  if (!disagreements.empty()) {
    report("uri",
           fmt::format("holds samples that do not give this timing: {}", fmt::join(disagreements, "; ")),
           "compute the statistics from all of the samples, in nanoseconds");
  }
}

void checkArtifactMismatch(Context& context) {
  const std::vector<LocalArtifact>& artifacts = context.contents().artifacts;
  if (!context.evidence().artifacts) return context.skipped(artifacts.size());
  std::set<std::pair<Digest, std::string_view>> reported;
  for (size_t index = 0; index < artifacts.size(); ++index) {
    const LocalArtifact& artifact = artifacts[index];
    const ArtifactFile& file = context.evidence().artifacts->files[index];
    if (reported.contains({artifact.subject, artifact.pointer}) ||
        !context.canCheck(file.state != ArtifactFile::State::noDirectory))
      continue;
    const size_t before = context.findings().size();
    judgeArtifact(context, artifact, file);
    if (context.findings().size() > before) reported.emplace(artifact.subject, artifact.pointer);
  }
}

}  // namespace

extern const Rule kArtifactMismatch = {
    "artifact-mismatch",
    Severity::error,
    "A file that a manifest names is missing or different, or its samples do not give the timing",
    "An artifact whose uri is a relative path must be a file beside the manifest, inside the tree that is "
    "being checked, with the stated digest. Raw samples that are a JSON array of nanoseconds must also have "
    "the run's count, and its mean, median, minimum and maximum within 1 ns. Nothing is downloaded, and a "
    "manifest on standard input is skipped.",
    "The slowest samples were dropped from the mean, and are still in samples.json.",
    checkArtifactMismatch,
    {.needs = RuleTraits::Needs::artifacts}};

}  // namespace ki
