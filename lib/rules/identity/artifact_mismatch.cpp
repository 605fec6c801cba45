#include <algorithm>

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "base/wording.h"
#include "catalog/bundled_files.h"
#include "identity/tree_digest.h"
#include "model/latency.h"
#include "model/precision.h"
#include "rules/context.h"
#include "rules/identity/artifacts.h"

namespace ki {
namespace {

using ArtifactFile = ArtifactEvidence::Found;

/// The ranges that samples give a statistic in, one for each way to compute it. None for an unknown one.
std::vector<Interval> rangesOf(std::string_view statistic, const Samples& samples) {
  const SampleSummary& summary = samples.summary();
  if (const Figure percent = percentOf(statistic)) return {samples.around(*percent)};
  if (statistic == "mean") return {{summary.mean, summary.mean}};
  if (statistic == "std") {
    const double sample = std::sqrt(summary.variance());
    const double population = std::sqrt(summary.squares / static_cast<double>(summary.count));
    return {{sample, sample}, {population, population}};
  }
  if (statistic != "mad") return {};
  const Interval plain = samples.medianDeviation();
  // The factor that makes it a normal distribution's std is 1.482602, and is often shortened.
  return {plain, {plain.low * 1.4825, plain.high * 1.4827}};
}

std::vector<std::string> sampleDisagreements(const Samples& samples, const Run& run) {
  const auto count = static_cast<double>(samples.summary().count);
  std::vector<std::string> found;
  if (const Figure stated = run.sampleCount(); stated && *stated != count)
    found.push_back(fmt::format("their count is {}, not {}", grouped(count), grouped(*stated)));
  if (count == 0) return found.empty() ? std::vector<std::string>{"there are none"} : found;
  const Rounding rounding(run);
  const Latency latency(run);
  std::set<std::string_view> judged;
  for (const LatencyFigure& figure : latency.all()) {
    if (!judged.insert(figure.statistic).second) continue;
    const std::vector<Interval> ranges = rangesOf(figure.statistic, samples);
    const Interval claimed = rounding.of(figure);
    const auto holds = [&](Interval range) {
      return claimed.low <= range.high + 0.5 && claimed.high >= range.low;
    };
    if (ranges.empty() || std::ranges::any_of(ranges, holds)) continue;
    const auto [low, high] = ranges.front();
    found.push_back(
        fmt::format("their {} is {}, not {}", figure.statistic,
                    low == high ? grouped(low) : fmt::format("{} to {}", grouped(low), grouped(high)),
                    grouped(figure.nanoseconds)));
  }
  return found;
}

void judgeArtifact(Context& context, const LocalArtifact& artifact, const ArtifactFile& file) {
  const auto report = [&](std::string_view field, std::string_view what, const char* help) {
    // The folder's name alone is longer than a quotation may be.
    const std::string_view uri = artifact.uri;
    const std::string name =
        treeOfUri(uri) ? fmt::format("{} in {:.15}…", quote(uri.substr(uri.find('/') + 1)), uri) : quote(uri);
    context.report(artifact.manifest,
                   isBundled(artifact) ? std::string(artifact.pointer.view())
                                       : fmt::format("{}/{}", artifact.pointer, field),
                   artifact.subject, fmt::format("{} {}", name, what), help);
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
  if (!file.samples || run == nullptr || Latency(*run).all().empty()) return;
  const std::vector<std::string> disagreements = sampleDisagreements(*file.samples, *run);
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
    const Record& subject = *context.catalog().find(artifact.subject);
    // A verdict stands without the rounds' samples, which are bulky.
    const bool isPruned = file.state == ArtifactFile::State::missing && subject.kind == Kind::verification;
    if (reported.contains({artifact.subject, artifact.pointer}) ||
        !context.canCheck(subject, !isPruned && file.state != ArtifactFile::State::noDirectory &&
                                       !file.isUnreadSamples(artifact)))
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
    R"(An artifact whose uri is a relative path must be a file beside the manifest, inside the tree that is
being checked, with the stated digest. Raw samples that are a JSON array of nanoseconds must also give the
run's count and, up to rounding, its mean, minimum, maximum, std (the sample's or the population's) and mad
(plain or scaled). A median or percentile may be anywhere between its two neighbouring samples. Samples in
another shape count as skipped, and the summary says so. Nothing is downloaded, and a manifest on standard
input is skipped. The samples of a verification may be left out. Each file of a bundle of code that lies beside
its manifest is checked in the same way.)",
    "The slowest samples were dropped from the mean, and are still in samples.json.",
    checkArtifactMismatch,
    {.needs = RuleTraits::Needs::artifacts, .verifies = RuleTraits::Verifies::samples}};

}  // namespace ki
