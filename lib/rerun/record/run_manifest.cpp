#include "rerun/record/run_manifest.h"

#include <sys/utsname.h>

#include <ctime>

#include "authoring/run_fields.h"
#include "base/strings.h"
#include "identity/sha256.h"
#include "model/slug.h"
#include "model/vocabulary.h"
#include "schema/instant.h"

namespace ki {

ManifestRef environmentOf(const Round& round, const Toolchain& toolchain,
                          const std::map<std::string, std::string>& libraries, bool digestInName) {
  const Device& device = *round.observed.device;
  const RecordedHardware hardware = hardwareNamed(device.name);
  const std::vector<DeviceReading>& readings = round.observed.readings;
  const double limitWatts = readings.empty() ? 0 : readings.back().powerLimitWatts.orElse(0);
  utsname system{};
  ::uname(&system);
  return seal(draft::Environment{.metadata = {.name = slugOf(lowercase(device.name)),
                                              .description = "Detected by kiverify.",
                                              .digestInName = digestInName},
                                 .hardware = {"nvidia", hardware.product, device.architecture,
                                              hardware.formFactor, device.memoryBytes, 1},
                                 .operatingSystem = system.sysname,
                                 .kernel = system.release,
                                 .driver = device.driver,
                                 .cudaToolkit = toolchain.cuda,
                                 .compiler = toolchain.compiler,
                                 .torch = toolchain.torch,
                                 .libraries = {libraries.begin(), libraries.end()},
                                 .powerLimitWatts = limitWatts > 0 ? limitWatts : Figure()});
}

RecordedRun recordRun(const RunManifests& parts, const RunEvidence& evidence) {
  Tree workloadTree;
  Tree protocolTree;
  const Node protocol = parts.protocol->read(protocolTree);
  const std::string_view comparator = comparatorOf(parts.workload->read(workloadTree), protocol);
  const std::vector<double>& samples = evidence.round->claimed.samplesNs;
  RecordedRun recorded{.rawSamples = samplesText(samples),
                       .passed = evidence.errors || (comparator == kNoComparator && !evidence.needsOutputs)};
  const SampleSummary summary = summarizeSamples(samples);
  // Recorded runs state the std of the population, as the published ones do.
  const Latencies figures(summary, std::sqrt(summary.squares / static_cast<double>(summary.count)));
  draft::Run run{.metadata = evidence.metadata,
                 .parts = parts,
                 .status = recorded.passed ? "passed" : "incomplete_evidence",
                 .timing = timingOf(protocol.at("/spec/measurement/primaryStatistic").text(), figures,
                                    draft::Artifact{evidence.samplesFile, sha256(recorded.rawSamples)}),
                 .measurements = {{"std", std::round(*figures.deviation)}},
                 .observedAt = formatInstant(std::time(nullptr))};
  if (const auto& errors = evidence.errors) {
    run.correctness = {comparator == kNoComparator ? "allclose" : comparator, errors->absolute,
                       errors->relative, errors->matchedRatio};
  }
  if (evidence.heldClockMHz)
    run.measurements.push_back({"minimum", *evidence.heldClockMHz, kClockMetric, kClockUnit});
  recorded.manifest = seal(run);
  return recorded;
}

}  // namespace ki
