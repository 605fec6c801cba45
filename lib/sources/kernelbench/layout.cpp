#include "sources/kernelbench/layout.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "git/git.h"

namespace ki::kernelbench {
namespace {

constexpr std::string_view kBlobUrl = "https://github.com/ScalingIntelligence/KernelBench/blob/";

const Mode* findMode(std::string_view Mode::*field, std::string_view value) {
  for (const Mode& mode : kModes) {
    if (mode.*field == value) return &mode;
  }
  return nullptr;
}

}  // namespace

bool isLevel(std::string_view name) {
  return name == "level1" || name == "level2" || name == "level3";
}

std::string ProblemId::path() const {
  return fmt::format("{}/{}/{}", kModuleFolder, level, fileName);
}

std::string ProblemId::url(std::string_view commit) const {
  return fmt::format("{}{}/{}", kBlobUrl, commit, path());
}

std::optional<std::string> commitCitedBy(std::string_view url) {
  if (!takePrefix(url, kBlobUrl)) return {};
  const std::string_view commit = url.substr(0, url.find('/'));
  if (!isCommitId(commit)) return {};
  return std::string(commit);
}

std::optional<TimingFileId> TimingFileId::parse(std::string_view path) {
  if (!takePrefix(path, kTimingFolder)) return {};
  const auto parts = split(path, '/');
  if (parts.size() != 3 || !parts[0].empty() || !parts[2].ends_with(".json")) return {};
  return TimingFileId{std::string(parts[1]), findMode(&Mode::fileName, parts[2])};
}

std::string TimingFileId::path() const {
  return fmt::format("{}/{}/{}", kTimingFolder, host, mode->fileName);
}

std::optional<RunId> RunId::parse(std::string_view externalId) {
  const auto parts = split(externalId, '/');
  if (parts.size() != 4 || !isLevel(parts[2]) || !parts[3].ends_with(".py")) return {};
  const Mode* mode = findMode(&Mode::name, parts[1]);
  if (mode == nullptr) return {};
  return RunId{{std::string(parts[0]), mode}, {std::string(parts[2]), std::string(parts[3])}};
}

std::string RunId::externalId() const {
  return fmt::format("{}/{}/{}/{}", timings.host, timings.mode->name, problem.level, problem.fileName);
}

bool isModulePath(std::string_view path) {
  const auto parts = split(path, '/');
  return parts.size() == 3 && parts[0] == kModuleFolder && isLevel(parts[1]) && parts[2].ends_with(".py");
}

}  // namespace ki::kernelbench
