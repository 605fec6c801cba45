#include "sources/kernelbench/manifests.h"

#include <cmath>

#include "authoring/parts.h"
#include "base/number.h"
#include "base/strings.h"
#include "model/latency.h"
#include "sources/kernelbench/family.h"
#include "sources/kernelbench/module.h"

namespace ki::kernelbench {
namespace {

std::string_view stemOf(const ProblemId& problem) {
  return std::string_view(problem.fileName).substr(0, problem.fileName.rfind('.'));
}

/// "l3-27_RegNet"
std::string shortName(const ProblemId& problem) {
  return fmt::format("l{}-{}", problem.level.back(), stemOf(problem));
}

/// The file's name without its number.
std::string titleOf(const ProblemId& problem) {
  std::string_view stem = stemOf(problem);
  if (std::string_view rest = stem; !takeDigits(rest).empty() && takePrefix(rest, "_")) stem = rest;
  return std::string(trim(replaceAll(stem, "_", " ")));
}

/// Adds a module's axes, inputs and scalars to both drafts. `cast` replaces each floating type unless empty.
void addInputs(const Module& module, std::string_view cast, draft::Operation& operation,
               draft::Workload& workload) {
  for (const auto& [size, axis] : module.axes) {
    operation.axes.push_back({axis});
    workload.axes.emplace_back(axis, size);
  }
  for (const InputTensor& input : module.inputs) {
    const std::string_view dtype = !cast.empty() && dtypeFits("float", input.dtype) ? cast : input.dtype;
    operation.inputs.push_back({input.name, {}, dtype});
    workload.tensors.push_back({input.name, {}, dtype});
    for (const auto& [size, axis] : input.shape) {
      operation.inputs.back().shape.push_back(axis.empty() ? draft::Extent(size) : axis);
      workload.tensors.back().shape.push_back(size);
    }
  }
  for (const auto& [name, value] : module.scalars)
    workload.scalars.push_back({name, value == std::floor(value) ? "int32" : "fp32", value});
  if (!cast.empty()) workload.scalars.push_back({kPrecisionScalar, cast, 1});
}

}  // namespace

OrObstacle<ModuleManifests> describeModule(const ProblemId& id, std::string_view commit,
                                           std::string_view text, std::string_view precision) {
  const OrObstacle<Module> module = readModule(text);
  if (!module) return tl::unexpected(module.error());
  // A problem that was cast is another operation, and needs another name.
  const std::string_view cast = precision == kPrecisions[0] ? "" : precision;
  const auto named = [&](std::string_view ending, std::string_view title) {
    return draft::titled({kSourceName, shortName(id), cast, ending}, title);
  };
  const draft::Code code = codeOf(id.fileName, text);
  draft::Operation operation{.metadata = named("", titleOf(id)),
                             .family = familyOf(id.level, id.fileName),
                             .outputs = {{"out", {"out"}, "float"}},
                             .referenceLanguage = "python",
                             .reference = draft::Artifact{id.url(commit), code.contentDigest}};
  draft::Workload workload{.metadata = named("case", titleOf(id)), .comparator = kNoComparator};
  addInputs(*module, cast, operation, workload);
  operation.axes.push_back({"out"});

  ModuleManifests made{seal(operation)};
  workload.operation = made.operation->digest;
  made.workload = seal(workload);
  for (const Mode& mode : kModes) {
    made.implementations[&mode] = seal(
        draft::Implementation{.metadata = named(mode.name, fmt::format("{}, {}", titleOf(id), mode.title)),
                              .operation = workload.operation,
                              .callable = {"python", "", "Model.forward", mode.interface},
                              .source = code,
                              .declaredLicence = "MIT",
                              .concludedLicence = "MIT"});
  }
  return made;
}

ManifestRef projectManifest() {
  return libraryProject("pytorch", "PyTorch", "pytorch/pytorch");
}

ManifestRef protocolManifest(double trials) {
  return seal(draft::Protocol{
      .metadata = {"kernelbench-timing-v1" + (trials == 100 ? "" : "-of-" + formatNumber(trials)),
                   "KernelBench baseline timing"},
      .harness = "KernelBench timing scripts",
      .repository = "https://github.com/ScalingIntelligence/KernelBench",
      .timer = "cuda_events",
      .statistic = "mean",
      .family = "kernelbench_baseline_timing",
      .notes = fmt::format(
          "Mean of {} timed forward passes (CUDA events, warm-up excluded) of the reference module on fixed "
          "inputs; the 95% interval is the mean's, from the reported standard deviation. The upstream JSON "
          "records no torch or CUDA version. Comparable only within one problem and one timing host.",
          formatNumber(trials)),
      .notesBeforeFamily = true});
}

ManifestRef environmentManifest(std::string_view host, const Gpu& device) {
  const std::string title = fmt::format("{} on KernelBench host {}", device.name, host);
  return seal(draft::Environment{draft::titled({kSourceName, host}, title), hardwareOf(device)});
}

ManifestRef runManifest(const RunId& id, const Timing& timing, const RunManifests& parts,
                        std::string_view observedAt) {
  const auto& [host, mode] = id.timings;
  const auto [low, high] = interval95(timing.mean, timing.deviation, timing.trials, timing.minimum);
  const draft::Figures metrics = {{"mean_ms", timing.mean},
                                  {"std_ms", timing.deviation},
                                  {"min_ms", timing.minimum},
                                  {"max_ms", timing.maximum}};
  return seal(draft::Run{
      .metadata = draft::titled({kSourceName, host, mode->name, shortName(id.problem)},
                                fmt::format("{}, {}, on {}", titleOf(id.problem), mode->title, host)),
      .parts = parts,
      .timing = draft::Timing{.statistic = "mean",
                              .samples = timing.trials,
                              .mean = toNanoseconds(timing.mean),
                              .minimum = toNanoseconds(timing.minimum),
                              .maximum = toNanoseconds(timing.maximum),
                              .confidence95 = Interval{toNanoseconds(low), toNanoseconds(high)}},
      .measurements = {{"std", toNanoseconds(timing.deviation)}},
      .sourceNative = draft::SourceNative{kSourceName, fmt::format("{}/{}", host, mode->fileName),
                                          id.externalId(), metrics},
      .observedAt = observedAt});
}

}  // namespace ki::kernelbench
