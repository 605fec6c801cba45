#include "rerun/record/submission.h"

#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <cmath>

#include "authoring/submission_writer.h"
#include "base/strings.h"
#include "base/version.h"
#include "identity/sha256.h"
#include "model/slug.h"
#include "model/statistics.h"

namespace ki {
namespace {

void writeIfKnown(JsonWriter& json, std::string_view key, std::string_view text) {
  if (!text.empty()) json.key(key).string(text);
}

ManifestRef environmentOf(const Round& round) {
  const Device& device = *round.device;
  const RecordedHardware hardware = hardwareNamed(device.name);
  JsonWriter json = beginManifest(Kind::environment, slugOf(lowercase(device.name)), "description",
                                  "Detected by kiverify.");
  json.key("hardware").beginObject().key("vendor").string("nvidia").key("product").string(hardware.product);
  writeIfKnown(json, "formFactor", hardware.formFactor);
  json.key("architecture").string(device.architecture).key("memoryBytes").number(device.memoryBytes);
  json.key("count").count(1).end();

  json.key("software").beginObject();
  if (utsname system{}; ::uname(&system) == 0) {
    json.key("operatingSystem").string(system.sysname).key("kernel").string(system.release);
  }
  writeIfKnown(json, "driver", device.driver);
  writeIfKnown(json, "cudaToolkit", round.toolchain.cuda);
  writeIfKnown(json, "compiler", round.toolchain.compiler);
  if (!round.toolchain.torch.empty()) {
    json.key("framework").beginObject().key("name").string("pytorch");
    json.key("version").string(round.toolchain.torch).end();
  }
  json.end();
  if (!round.readings.empty() && round.readings.back().powerLimitWatts.orElse(0) > 0) {
    json.key("settings").beginObject().key("powerLimitWatts").number(round.readings.back().powerLimitWatts);
  }
  return sealManifest(json.finish());
}

/// Writes `timing` and `measurements`, and returns the primary value.
double writeTiming(JsonWriter& json, std::string_view statistic, const Round& round, const Digest& rawSamples,
                   Figure heldClockMHz) {
  const SampleSummary summary = summarizeSamples(round.samplesNs);
  const auto count = static_cast<double>(summary.count);
  const double mean = std::round(summary.mean);
  const double median = std::round(summary.median);
  const double deviation = std::round(std::sqrt(summary.squares / count));
  json.key("timing").beginObject().key("primaryStatistic").string(statistic).key("samples").number(count);
  json.key("rawSamples").beginObject().key("uri").string(kRawSamplesFile);
  json.key("digest").string(rawSamples.text()).end();
  json.key("latencyNs").beginObject().key("mean").number(mean).key("median").number(median);
  json.key("minimum").number(summary.minimum).key("maximum").number(summary.maximum);
  if (statistic == "mean" && count > 1) {
    const auto [low, high] = interval95(mean, deviation, count, summary.minimum);
    json.key("confidence95").beginArray().number(std::round(low)).number(std::round(high)).end();
  }
  json.end().end();
  json.key("measurements").beginArray();
  writeMeasurement(json, "latency", "ns", "std", deviation);
  if (heldClockMHz) writeMeasurement(json, kClockMetric, kClockUnit, "minimum", *heldClockMHz);
  json.end();
  return statistic == "mean" ? mean : median;
}

/// Also fills in the run's name and value.
ManifestRef runOf(const JobManifests& manifests, const RunManifests& parts, const Round& round,
                  Figure heldClockMHz, RecordedSubmission& submission) {
  submission.runName = fmt::format("{:.100}-on-{:.96}", parts.implementation->name, parts.environment->name);
  JsonWriter json = beginManifest(Kind::run, submission.runName, "description",
                                  fmt::format("Timed by kiverify {}, which checks no output.", version()));
  json.key("implementationDigest").string(parts.implementation->digest.text());
  json.key("workloadDigest").string(parts.workload->digest.text());
  json.key("protocolDigest").string(parts.protocol->digest.text());
  json.key("environmentDigest").string(parts.environment->digest.text());
  json.key("status").string(promisesCorrectness(manifests) ? "incomplete_evidence" : "passed");
  submission.primaryNs =
      writeTiming(json, manifests.protocol["spec"]["measurement"]["primaryStatistic"].text(), round,
                  sha256(submission.rawSamples), heldClockMHz);
  json.key("observedAt").string(fmt::format("{:%Y-%m-%dT%H:%M:%S}.000Z", fmt::gmtime(std::time(nullptr))));
  return sealManifest(json.finish());
}

}  // namespace

bool promisesCorrectness(const JobManifests& manifests) {
  const auto promises = [](Node manifest) {
    return manifest["spec"]["correctness"]["comparator"].text("not_asserted") != "not_asserted";
  };
  return promises(manifests.workload) || promises(manifests.protocol);
}

RecordedSubmission recordRound(Node project, const JobManifests& manifests, const Round& round,
                               Figure heldClockMHz) {
  JsonWriter samples;
  samples.beginArray();
  for (const double sample : round.samplesNs) samples.number(sample);
  // It has no line end, which git could convert and so change its digest.
  RecordedSubmission submission{.rawSamples = std::string(trim(samples.finish()))};

  RunManifests parts{sealManifest(manifests.operation), sealManifest(manifests.workload),
                     sealManifest(manifests.implementation), sealManifest(manifests.protocol),
                     environmentOf(round)};
  parts.run = runOf(manifests, parts, round, heldClockMHz, submission);
  submission.run = parts.run->digest;
  submission.manifests = submissionText({sealManifest(project),
                                         {parts.operation},
                                         {parts.workload},
                                         {parts.implementation},
                                         {{parts.run, parts.protocol, parts.environment}}},
                                        Extension::json);
  return submission;
}

}  // namespace ki
