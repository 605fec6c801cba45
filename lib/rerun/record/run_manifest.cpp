#include "rerun/record/run_manifest.h"

#include <sys/utsname.h>

#include <cmath>

#include "base/strings.h"
#include "identity/sha256.h"
#include "model/slug.h"
#include "model/statistics.h"
#include "rerun/measure/conditions.h"
#include "schema/instant.h"

namespace ki {
namespace {

constexpr std::string_view kNoComparator = "not_asserted";

void writeIfKnown(JsonWriter& json, std::string_view key, std::string_view text) {
  if (!text.empty()) json.key(key).string(text);
}

/// Writes `timing` and `measurements`, and returns the primary value.
double writeTiming(JsonWriter& json, std::string_view statistic, const RunEvidence& evidence,
                   const Digest& rawSamples) {
  const SampleSummary summary = summarizeSamples(evidence.round->samplesNs);
  const auto count = static_cast<double>(summary.count);
  const double mean = std::round(summary.mean);
  const double median = std::round(summary.median);
  const double deviation = std::round(std::sqrt(summary.squares / count));
  json.key("timing").beginObject().key("primaryStatistic").string(statistic).key("samples").number(count);
  json.key("rawSamples").beginObject().key("uri").string(evidence.samplesFile);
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
  if (evidence.heldClockMHz)
    writeMeasurement(json, kClockMetric, kClockUnit, "minimum", *evidence.heldClockMHz);
  json.end();
  return statistic == "mean" ? mean : median;
}

/// The name of the check that the workload, or else the protocol, asks for.
std::string_view comparatorOf(Node workload, Node protocol) {
  const std::string_view own = workload.at("/spec/correctness/comparator").text(kNoComparator);
  return own != kNoComparator ? own : protocol.at("/spec/correctness/comparator").text(kNoComparator);
}

void writeCorrectness(JsonWriter& json, std::string_view comparator, const OutputErrors& errors) {
  json.key("correctness")
      .beginObject()
      .key("comparator")
      .string(comparator == kNoComparator ? "allclose" : comparator);
  json.key("maximumAbsoluteError")
      .number(errors.absolute)
      .key("maximumRelativeError")
      .number(errors.relative);
  json.key("matchedRatio").number(errors.matchedRatio).end();
}

}  // namespace

ManifestRef environmentOf(const Round& round, const Toolchain& toolchain) {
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
  writeIfKnown(json, "cudaToolkit", toolchain.cuda);
  writeIfKnown(json, "compiler", toolchain.compiler);
  if (!toolchain.torch.empty()) {
    json.key("framework").beginObject().key("name").string("pytorch");
    json.key("version").string(toolchain.torch).end();
  }
  json.end();
  if (!round.readings.empty() && round.readings.back().powerLimitWatts.orElse(0) > 0) {
    json.key("settings").beginObject().key("powerLimitWatts").number(round.readings.back().powerLimitWatts);
  }
  return sealManifest(json.finish());
}

RecordedRun recordRun(const RunManifests& parts, const RunEvidence& evidence) {
  JsonWriter samples;
  samples.beginArray();
  for (const double sample : evidence.round->samplesNs) samples.number(sample);
  Tree workloadTree;
  Tree protocolTree;
  const Node protocol = parts.protocol->read(protocolTree);
  const std::string_view comparator = comparatorOf(parts.workload->read(workloadTree), protocol);
  // The samples have no line end, which git could convert and so change their digest.
  RecordedRun run{.rawSamples = std::string(trim(samples.finish())),
                  .passed = evidence.errors || (comparator == kNoComparator && !evidence.needsOutputs)};

  JsonWriter json =
      beginManifest(Kind::run, evidence.name, "description", evidence.description, evidence.host);
  json.key("implementationDigest").string(parts.implementation->digest.text());
  json.key("workloadDigest").string(parts.workload->digest.text());
  json.key("protocolDigest").string(parts.protocol->digest.text());
  json.key("environmentDigest").string(parts.environment->digest.text());
  json.key("status").string(run.passed ? "passed" : "incomplete_evidence");
  if (evidence.errors) writeCorrectness(json, comparator, *evidence.errors);
  run.primaryNs = writeTiming(json, protocol.at("/spec/measurement/primaryStatistic").text(), evidence,
                              sha256(run.rawSamples));
  json.key("observedAt").string(formatInstant(std::time(nullptr)));
  run.manifest = sealManifest(json.finish());
  return run;
}

}  // namespace ki
