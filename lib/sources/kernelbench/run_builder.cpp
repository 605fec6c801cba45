#include "sources/kernelbench/run_builder.h"

#include "base/wording.h"

namespace ki::kernelbench {

RunBuilder::RunBuilder(RepositoryFiles files, std::string commit, const GpuTable& gpus)
    : files_(std::move(files)), commit_(std::move(commit)), gpus_(gpus) {}

OrObstacle<std::string_view> RunBuilder::textOf(const std::string& path) const {
  const auto file = files_.find(path);
  if (file == files_.end()) return obstacle("there is no such file");
  return file->second.content.map([](const auto& text) { return std::string_view(*text); });
}

const TimingFile& RunBuilder::timings(const TimingFileId& id) {
  const auto [known, isNew] = timings_.try_emplace(id.path());
  if (isNew) {
    const OrObstacle<std::string_view> text = textOf(id.path());
    known->second = text ? readTimingFile(*text) : TimingFile{.obstacles = {text.error()}};
  }
  return known->second;
}

tl::expected<RunManifests, Skip> RunBuilder::build(const RunId& id, std::string_view observedAt,
                                                   std::string_view precision) {
  const auto skipFile = [](std::string path, std::string reason) {
    return tl::unexpected(Skip{std::move(path), "", std::move(reason)});
  };
  const auto skipEntry = [&](std::string reason) {
    return tl::unexpected(
        Skip{id.timings.path(), id.problem.level + "/" + id.problem.fileName, std::move(reason)});
  };
  const TimingFile& file = timings(id.timings);
  if (file.entries.empty() && !file.obstacles.empty())
    return skipFile(id.timings.path(), file.obstacles.front());
  const TimingEntry* entry = file.find(id.problem);
  if (entry == nullptr) return skipEntry("there is no such entry");
  if (!entry->usable) return skipEntry(entry->usable.error());
  const Timing& timing = entry->timing;
  const Gpu* device = gpus_.named(timing.device);
  if (device == nullptr) {
    return skipFile(id.timings.path(), fmt::format("the device {} is unknown, and so is its architecture; {}",
                                                   quote(timing.device), kAddGpuAdvice));
  }
  if (!timing.precision.empty()) precision = timing.precision;
  const auto [known, isNew] = problems_.try_emplace({id.problem.path(), precision});
  OrObstacle<ModuleManifests>& problem = known->second;
  if (isNew) {
    problem = textOf(id.problem.path()).and_then([&](std::string_view text) {
      return describeModule(id.problem, commit_, text, precision);
    });
  }
  if (!problem) return skipFile(id.problem.path(), problem.error());

  ManifestRef& environment = environments_[{id.timings.host, device}];
  if (!environment) environment = environmentManifest(id.timings.host, *device);
  ManifestRef& protocol = protocols_[timing.trials];
  if (!protocol) protocol = protocolManifest(timing.trials);
  RunManifests parts{problem->operation, problem->workload, problem->implementations.at(id.timings.mode),
                     protocol, environment};
  parts.run = runManifest(id, timing, parts, observedAt);
  if (const OrObstacle<> valid = parts.checkValid(); !valid) return skipEntry(valid.error());
  return parts;
}

}  // namespace ki::kernelbench
