#include "sources/kernelbench/snapshot.h"

#include <fmt/format.h>

#include "base/wording.h"
#include "identity/sha256.h"

namespace ki::kernelbench {
namespace {

constexpr const char* kNoSuchFile = "there is no such file";

Skip entrySkip(const RunId& id, std::string reason) {
  return {id.timings.path(), fmt::format("{}/{}", id.problem.level, id.problem.fileName), std::move(reason)};
}

}  // namespace

Snapshot::Snapshot(SourceFiles files, std::string commit, const GpuTable& gpus)
    : files_(std::move(files)), commit_(std::move(commit)), gpus_(gpus), protocol_(protocolManifest()) {}

const Snapshot::IndexedTimings& Snapshot::indexed(const TimingFileId& id) {
  const auto [known, added] = timings_.try_emplace(id.path());
  IndexedTimings& timings = known->second;
  if (!added) return timings;
  const auto source = files_.find(id.path());
  if (source == files_.end() || !source->second.content) {
    timings.file.faults.push_back(source == files_.end() ? kNoSuchFile : source->second.fault);
    return timings;
  }
  timings.file = readTimingFile(*source->second.content);
  size_t index = 0;
  for (const TimingEntry& entry : timings.file.entries) timings.entryByModule[entry.problem.path()] = index++;
  return timings;
}

std::variant<const Timing*, Skip> Snapshot::findTiming(const RunId& id) {
  const auto& [file, entryByModule] = indexed(id.timings);
  if (file.entries.empty() && !file.faults.empty()) return Skip{id.timings.path(), "", file.faults.front()};
  const auto index = entryByModule.find(id.problem.path());
  if (index == entryByModule.end()) return entrySkip(id, "there is no such entry");
  const TimingEntry& entry = file.entries[index->second];
  if (!entry.fault.empty()) return entrySkip(id, entry.fault);
  return &entry.timing;
}

std::variant<Snapshot::ProblemManifests, Skip> Snapshot::describeProblem(const ProblemId& id) const {
  const auto file = files_.find(id.path());
  if (file == files_.end()) return Skip{id.path(), "", kNoSuchFile};
  if (!file->second.content) return Skip{id.path(), "", file->second.fault};
  const std::string& text = *file->second.content;
  const auto read = readModule(text);
  if (const auto* fault = std::get_if<ModuleFault>(&read)) {
    return Skip{id.path(), "",
                fault->line == 0 ? fault->reason : fmt::format("line {}: {}", fault->line, fault->reason)};
  }
  const ProblemSource source{id, commit_, sha256(text), text.size()};
  ProblemManifests problem{operationManifest(source, std::get<Module>(read))};
  problem.workload = workloadManifest(id, std::get<Module>(read), problem.operation->digest);
  for (const Mode& mode : kModes) {
    problem.implementations[&mode] = implementationManifest(source, mode, problem.operation->digest);
  }
  return problem;
}

std::variant<RunManifests, Skip> Snapshot::build(const RunId& id, std::string_view observedAt) {
  const auto found = findTiming(id);
  if (const auto* skip = std::get_if<Skip>(&found)) return *skip;
  const Timing& timing = *std::get<const Timing*>(found);
  const Gpu* device = gpus_.named(timing.device);
  if (device == nullptr) {
    return Skip{id.timings.path(), "",
                fmt::format("the device {} is unknown, and so is its architecture; {}", quote(timing.device),
                            kAddGpuAdvice)};
  }
  auto known = problems_.find(id.problem.path());
  if (known == problems_.end())
    known = problems_.emplace(id.problem.path(), describeProblem(id.problem)).first;
  if (const auto* skip = std::get_if<Skip>(&known->second)) return *skip;

  const auto& problem = std::get<ProblemManifests>(known->second);
  ManifestRef& environment = environments_[{id.timings.host, device}];
  if (!environment) environment = environmentManifest(id.timings.host, *device);
  RunManifests parts{problem.operation, problem.workload, problem.implementations.at(id.timings.mode),
                     protocol_, environment};
  parts.run = runManifest(id, timing, parts, observedAt);
  for (const ManifestRef& part : {parts.operation, parts.workload, parts.implementation, parts.run}) {
    if (!part->fault.empty()) return entrySkip(id, part->fault);
  }
  return parts;
}

}  // namespace ki::kernelbench
