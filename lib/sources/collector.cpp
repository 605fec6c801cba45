#include "sources/collector.h"

namespace ki {

bool Collector::add(const RunManifests& parts, const ManifestRef& project) {
  const auto isNew = [&](const ManifestRef& manifest) {
    return manifest && added_.insert(manifest->digest).second;
  };
  if (!isNew(parts.run)) return false;
  Submission& submission = import.submission;
  if (!submission.project) submission.project = project;
  if (parts.operation) addOperation(parts.operation);
  if (isNew(parts.workload)) submission.workloads.push_back(parts.workload);
  const bool isFirst = isNew(parts.implementation);
  if (isFirst) submission.implementations.push_back(parts.implementation);
  if (project != submission.project)
    submission.otherProjects[(isFirst ? parts.implementation : project)->digest] = project;
  submission.runs.emplace_back(parts);
  return true;
}

void Collector::addOperation(const ManifestRef& operation) {
  if (added_.insert(operation->digest).second) import.submission.operations.push_back(operation);
}

void Collector::count(const std::string& key, const Skip& cause, size_t timings) {
  const auto [known, isNew] = skipIndexes_.emplace(key, import.skips.size());
  if (isNew) import.skips.emplace_back(cause, 0);
  import.skips[known->second].second += timings;
}

void Collector::skip(const Skip& cause, size_t timings) {
  count(cause.describe(), cause, timings);
}

void Collector::skipLine(const std::string& path, size_t line, const std::string& reason) {
  count(path + '\n' + reason, {path, fmt::format("line {}", line), reason}, 1);
}

void Collector::note(const std::string& text) {
  if (noted_.insert(text).second) import.notes.push_back(text);
}

}  // namespace ki
