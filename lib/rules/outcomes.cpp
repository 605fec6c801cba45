#include "rules/outcomes.h"

#include <algorithm>

namespace ki {
namespace {

template <typename T>
T entryFor(const Record& record, const std::vector<T>& entries) {
  return record.index < entries.size() ? entries[record.index] : T();
}

template <typename T>
void setEntry(const Record& record, std::vector<T>& entries, T value) {
  if (record.index >= entries.size()) entries.resize(record.index + 1024);
  entries[record.index] = value;
}

}  // namespace

RuleOutcome RuleOutcomes::of(const Record& record) const {
  if (entryFor(record, failed_)) return RuleOutcome::failed;
  return entryFor(record, passed_) ? RuleOutcome::passed : RuleOutcome::skipped;
}

std::optional<std::string_view> RuleOutcomes::obstacleFor(const Record& record) const {
  const uint8_t code = entryFor(record, codes_);
  return code == 0 ? std::nullopt : std::optional(obstacles_[code - 1]);
}

void RuleOutcomes::note(const Record& record, RuleOutcome outcome) {
  if (outcome != RuleOutcome::skipped)
    setEntry(record, outcome == RuleOutcome::failed ? failed_ : passed_, true);
}

void RuleOutcomes::noteObstacle(const Record& record, std::string_view obstacle) {
  auto known = std::ranges::find(obstacles_, obstacle);
  if (known == obstacles_.end()) known = obstacles_.insert(known, obstacle);
  setEntry(record, codes_, static_cast<uint8_t>(known - obstacles_.begin() + 1));
}

}  // namespace ki
