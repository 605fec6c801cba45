#include "sources/kernelbench/history.h"

#include <algorithm>

namespace ki::kernelbench {
namespace {

bool hasSameFigures(const TimingEntry& one, const TimingEntry& other) {
  const auto figuresOf = [](const Timing& timing) {
    return std::tie(timing.mean, timing.deviation, timing.minimum, timing.maximum, timing.trials);
  };
  return figuresOf(one.timing) == figuresOf(other.timing);
}

/// The entry of an older file with the same figures: under the same name, or else under one that is gone.
const TimingEntry* findTwin(const TimingEntry& entry, const TimingFile& before, const TimingFile& after) {
  if (const TimingEntry* namesake = before.find(entry.problem))
    return hasSameFigures(*namesake, entry) ? namesake : nullptr;
  const auto renamed = std::ranges::find_if(before.entries, [&](const TimingEntry& old) {
    return hasSameFigures(old, entry) && after.find(old.problem) == nullptr;
  });
  return renamed == before.entries.end() ? nullptr : &*renamed;
}

}  // namespace

const TimingFile& TimingHistory::fileAt(const std::string& commit, const std::string& path) {
  const auto [known, isNew] = files_.try_emplace(repository_.blobAt(commit, path));
  if (isNew && !known->first.empty()) known->second = readTimingFile(repository_.blob(known->first));
  return known->second;
}

/// Rounded figures can repeat, so a commit that changes most entries of a level has timed them all.
bool TimingHistory::wasRetimed(const TimingFile& before, const TimingFile& after, const std::string& level) {
  const auto [known, isNew] = retimed_.try_emplace({&before, &after, level});
  if (!isNew) return known->second;
  int64_t balance = 0;
  for (const TimingEntry& entry : after.entries) {
    const TimingEntry* old = before.find(entry.problem);
    if (entry.problem.level == level && entry.usable && old != nullptr && old->usable)
      balance += hasSameFigures(*old, entry) ? -1 : 1;
  }
  return known->second = balance > 0;
}

std::optional<EntryAt> TimingHistory::carriedFrom(const std::string& parent, const EntryAt& entry) {
  const TimingFile& after = fileAt(entry.commit, entry.path);
  const TimingEntry* now = after.find(entry.problem);
  const auto carriedBy = [&](const std::string& path) -> std::optional<EntryAt> {
    const TimingFile& before = fileAt(parent, path);
    const TimingEntry* twin = now == nullptr ? nullptr : findTwin(*now, before, after);
    if (twin == nullptr || wasRetimed(before, after, entry.problem.level)) return {};
    return EntryAt{parent, path, twin->problem};
  };
  if (auto same = carriedBy(entry.path)) return same;
  const auto& files = repository_.tree(parent);
  for (auto file = files.lower_bound(std::string(kTimingFolder)); file != files.end(); ++file) {
    if (auto copied = carriedBy(file->first)) return copied;
  }
  return {};
}

EntryAt TimingHistory::origin(EntryAt entry) {
  while (true) {
    const auto [known, isNew] = lastChanges_.try_emplace({entry.commit, entry.path});
    if (isNew) known->second = repository_.git()->lastChange(entry.commit, entry.path);
    const std::vector<std::string>& change = known->second;
    if (change.empty()) return entry;
    entry.commit = change[0];
    std::optional<EntryAt> earlier;
    for (size_t parent = 1; parent < change.size() && !earlier; ++parent)
      earlier = carriedFrom(change[parent], entry);
    if (!earlier) return entry;
    entry = std::move(*earlier);
  }
}

}  // namespace ki::kernelbench
