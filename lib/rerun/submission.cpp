#include "rerun/submission.h"

#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <cmath>

#include "base/strings.h"
#include "base/version.h"
#include "catalog/precision.h"
#include "catalog/slug.h"
#include "document/json.h"
#include "document/json_writer.h"
#include "identity/canonical.h"
#include "identity/sha256.h"
#include "rerun/statistics.h"
#include "schema/kind.h"
#include "sources/submission.h"

namespace ki {
namespace {

Digest digestOfManifest(Node manifest) {
  std::string bytes;
  appendIdentity(bytes, manifest);
  return sha256(bytes);
}

/// Leaves the manifest's `spec` open.
JsonWriter beginManifest(Kind kind, std::string_view name, std::string_view description) {
  JsonWriter json;
  json.beginObject().key("apiVersion").string(kApiVersion).key("kind").string(nameOf(kind));
  json.key("metadata").beginObject().key("name").string(name).key("description").string(description).end();
  json.key("spec").beginObject();
  return json;
}

void writeIfKnown(JsonWriter& json, std::string_view key, std::string_view text) {
  if (!text.empty()) json.key(key).string(text);
}

std::string environmentOf(const Round& round) {
  const Device& device = *round.device;
  const RecordedHardware hardware = hardwareNamed(device.name);
  JsonWriter json = beginManifest(Kind::environment, slugOf(lowercase(device.name)), "Detected by kiverify.");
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
  return json.finish();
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
    const double reach = kZ95 * deviation / std::sqrt(count);
    json.key("confidence95").beginArray().number(std::round(std::max(mean - reach, summary.minimum)));
    json.number(std::round(mean + reach)).end();
  }
  json.end().end();
  json.key("measurements").beginArray();
  writeMeasurement(json, "latency", "ns", "std", deviation);
  if (heldClockMHz) writeMeasurement(json, kClockMetric, kClockUnit, "minimum", *heldClockMHz);
  json.end();
  return statistic == "mean" ? mean : median;
}

/// Also fills in the run's name and value.
std::string runOf(const JobManifests& manifests, Node environment, const Round& round, Figure heldClockMHz,
                  RecordedSubmission& submission) {
  submission.runName = fmt::format("{:.100}-on-{:.96}", manifests.implementation["metadata"]["name"].text(),
                                   environment["metadata"]["name"].text());
  JsonWriter json = beginManifest(Kind::run, submission.runName,
                                  fmt::format("Timed by kiverify {}, which checks no output.", version()));
  json.key("implementationDigest").string(digestOfManifest(manifests.implementation).text());
  json.key("workloadDigest").string(digestOfManifest(manifests.workload).text());
  json.key("protocolDigest").string(digestOfManifest(manifests.protocol).text());
  json.key("environmentDigest").string(digestOfManifest(environment).text());
  json.key("status").string(promisesCorrectness(manifests) ? "incomplete_evidence" : "passed");
  submission.primaryNs =
      writeTiming(json, manifests.protocol["spec"]["measurement"]["primaryStatistic"].text(), round,
                  sha256(submission.rawSamples), heldClockMHz);
  json.key("observedAt").string(fmt::format("{:%Y-%m-%dT%H:%M:%S}.000Z", fmt::gmtime(std::time(nullptr))));
  return json.finish();
}

}  // namespace

bool promisesCorrectness(const JobManifests& manifests) {
  const auto promises = [](Node manifest) {
    return manifest["spec"]["correctness"]["comparator"].text("not_asserted") != "not_asserted";
  };
  return promises(manifests.workload) || promises(manifests.protocol);
}

RecordedSubmission writeSubmission(Node project, const JobManifests& manifests, const Round& round,
                                   Figure heldClockMHz) {
  JsonWriter samples;
  samples.beginArray();
  for (const double sample : round.samplesNs) samples.number(sample);
  RecordedSubmission submission{.rawSamples = samples.finish()};

  Tree environmentTree;
  Tree runTree;
  const Node environment = parseTrustedJson(environmentOf(round), environmentTree);
  const Node run = parseTrustedJson(runOf(manifests, environment, round, heldClockMHz, submission), runTree);
  submission.run = digestOfManifest(run);

  JsonWriter json(JsonWriter::Style::indented);
  json.beginObject().key("projects").beginArray().value(project).end();
  json.key("operations").beginArray().value(manifests.operation).end();
  json.key("workloads").beginArray().value(manifests.workload).end();
  json.key("implementations").beginArray().beginObject();
  json.key("projectSlug").string(slugOf(project["metadata"]["name"].text()));
  json.key("manifest").value(manifests.implementation).end().end();
  json.key("runs").beginArray().beginObject().key("run").value(run);
  json.key("protocol").value(manifests.protocol).key("environment").value(environment);
  submission.manifests = json.finish();
  return submission;
}

}  // namespace ki
