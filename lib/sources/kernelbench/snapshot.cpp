#include "sources/kernelbench/snapshot.h"

#include <fmt/format.h>

#include "base/wording.h"
#include "identity/sha256.h"
#include "sources/collector.h"

namespace ki::kernelbench {
namespace {

constexpr const char* kNoSuchFile = "there is no such file";

Skip entrySkip(const RunId& id, std::string reason) {
  return {id.timings.path(), fmt::format("{}/{}", id.problem.level, id.problem.fileName), std::move(reason)};
}

}  // namespace

Snapshot::Snapshot(SourceFiles files, std::string commit, const GpuTable& gpus)
    : files_(std::move(files)), commit_(std::move(commit)), gpus_(gpus) {}

const TimingFile& Snapshot::timings(const TimingFileId& id) {
  const auto [known, added] = timings_.try_emplace(id.path());
  TimingFile& file = known->second;
  if (!added) return file;
  const auto source = files_.find(id.path());
  if (source == files_.end() || !source->second.content) {
    file.faults.push_back(source == files_.end() ? kNoSuchFile : source->second.fault);
  } else {
    file = readTimingFile(*source->second.content);
  }
  return file;
}

std::variant<const Timing*, Skip> Snapshot::findTiming(const RunId& id) {
  const TimingFile& file = timings(id.timings);
  if (file.entries.empty() && !file.faults.empty()) return Skip{id.timings.path(), "", file.faults.front()};
  const TimingEntry* entry = file.find(id.problem);
  if (entry == nullptr) return entrySkip(id, "there is no such entry");
  if (!entry->fault.empty()) return entrySkip(id, entry->fault);
  return &entry->timing;
}

std::variant<Snapshot::ProblemManifests, Skip> Snapshot::describeProblem(const ProblemId& id,
                                                                         std::string_view precision) const {
  const auto file = files_.find(id.path());
  if (file == files_.end()) return Skip{id.path(), "", kNoSuchFile};
  if (!file->second.content) return Skip{id.path(), "", file->second.fault};
  const std::string& text = *file->second.content;
  const auto read = readModule(text);
  if (const auto* fault = std::get_if<ModuleFault>(&read)) {
    return Skip{id.path(), "",
                fault->line == 0 ? fault->reason : fmt::format("line {}: {}", fault->line, fault->reason)};
  }
  const ProblemSource source{id, commit_, sha256(text), text.size(), precision};
  ProblemManifests problem{operationManifest(source, std::get<Module>(read))};
  problem.workload = workloadManifest(source, std::get<Module>(read), problem.operation->digest);
  for (const Mode& mode : kModes) {
    problem.implementations[&mode] = implementationManifest(source, mode, problem.operation->digest);
  }
  return problem;
}

std::variant<RunManifests, Skip> Snapshot::build(const RunId& id, std::string_view observedAt,
                                                 std::string_view precision) {
  const auto found = findTiming(id);
  if (const auto* skip = std::get_if<Skip>(&found)) return *skip;
  const Timing& timing = *std::get<const Timing*>(found);
  const Gpu* device = gpus_.named(timing.device);
  if (device == nullptr) {
    return Skip{id.timings.path(), "",
                fmt::format("the device {} is unknown, and so is its architecture; {}", quote(timing.device),
                            kAddGpuAdvice)};
  }
  const std::pair key(id.problem.path(), timing.precision.empty() ? precision : timing.precision);
  auto known = problems_.find(key);
  if (known == problems_.end()) known = problems_.emplace(key, describeProblem(id.problem, key.second)).first;
  if (const auto* skip = std::get_if<Skip>(&known->second)) return *skip;

  const auto& problem = std::get<ProblemManifests>(known->second);
  ManifestRef& environment = environments_[{id.timings.host, device}];
  if (!environment) environment = environmentManifest(id.timings.host, *device);
  ManifestRef& protocol = protocols_[timing.trials];
  if (!protocol) protocol = protocolManifest(timing.trials);
  RunManifests parts{problem.operation, problem.workload, problem.implementations.at(id.timings.mode),
                     protocol, environment};
  parts.run = runManifest(id, timing, parts, observedAt);
  if (std::string fault = faultOf(parts); !fault.empty()) return entrySkip(id, std::move(fault));
  return parts;
}

}  // namespace ki::kernelbench
