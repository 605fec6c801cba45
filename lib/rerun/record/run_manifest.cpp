#include "rerun/record/run_manifest.h"

#include <sys/utsname.h>

#include <cmath>

#include "authoring/run_fields.h"
#include "base/strings.h"
#include "identity/sha256.h"
#include "model/slug.h"
#include "model/statistics.h"
#include "rerun/measure/conditions.h"
#include "schema/instant.h"

namespace ki {
namespace {

/// Writes `timing` and `measurements`, and returns the primary value.
double writeRound(JsonWriter& json, std::string_view statistic, const RunEvidence& evidence,
                  const Digest& rawSamples) {
  const SampleSummary summary = summarizeSamples(evidence.round->samplesNs);
  // Recorded runs state the std of the population, as the published ones do.
  const Latencies figures(summary, std::sqrt(summary.squares / static_cast<double>(summary.count)));
  writeLatencies(json, statistic, figures, evidence.samplesFile, rawSamples);
  json.key("measurements").beginArray();
  writeMeasurement(json, "latency", "ns", "std", std::round(*figures.deviation));
  if (evidence.heldClockMHz)
    writeMeasurement(json, kClockMetric, kClockUnit, "minimum", *evidence.heldClockMHz);
  json.end();
  return std::round(*figures.primary(statistic));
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
  json.optional("formFactor", hardware.formFactor);
  json.key("architecture").string(device.architecture).key("memoryBytes").number(device.memoryBytes);
  json.key("count").count(1).end();

  json.key("software").beginObject();
  if (utsname system{}; ::uname(&system) == 0) {
    json.key("operatingSystem").string(system.sysname).key("kernel").string(system.release);
  }
  json.optional("driver", device.driver);
  json.optional("cudaToolkit", toolchain.cuda);
  json.optional("compiler", toolchain.compiler);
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
  Tree workloadTree;
  Tree protocolTree;
  const Node protocol = parts.protocol->read(protocolTree);
  const std::string_view comparator = comparatorOf(parts.workload->read(workloadTree), protocol);
  RecordedRun run{.rawSamples = samplesText(evidence.round->samplesNs),
                  .passed = evidence.errors || (comparator == kNoComparator && !evidence.needsOutputs)};

  JsonWriter json =
      beginManifest(Kind::run, evidence.name, "description", evidence.description, {{"host", evidence.host}});
  writeDigests(json, parts);
  json.key("status").string(run.passed ? "passed" : "incomplete_evidence");
  if (evidence.errors) writeCorrectness(json, comparator, *evidence.errors);
  run.primaryNs = writeRound(json, protocol.at("/spec/measurement/primaryStatistic").text(), evidence,
                             sha256(run.rawSamples));
  json.key("observedAt").string(formatInstant(std::time(nullptr)));
  run.manifest = sealManifest(json.finish());
  return run;
}

}  // namespace ki
