#include "catalog/record_index.h"

#include <bit>
#include <utility>

namespace ki {

void RecordIndex::reserve(size_t count) {
  if (2 * count <= entries_.size()) return;
  for (const Entry& entry : std::exchange(entries_, std::vector<Entry>(std::bit_ceil(2 * count)))) {
    if (entry.record != nullptr) entries_[placeOf(entry.record->digest)] = entry;
  }
}

Record* RecordIndex::insert(Record* record) {
  reserve(count_ + 1);
  Entry& entry = entries_[placeOf(record->digest)];
  if (entry.record != nullptr) return entry.record;
  ++count_;
  entry = {std::hash<Digest>()(record->digest), record};
  return record;
}

size_t RecordIndex::placeOf(const Digest& digest) const {
  const uint64_t hash = std::hash<Digest>()(digest);
  // Each digest has a stride of its own, since digests that lie side by side are cheap to make.
  const uint64_t stride = (hash >> 32U) | 1U;
  for (uint64_t probe = hash;; probe += stride) {
    const size_t place = probe & (entries_.size() - 1);
    const Entry& entry = entries_[place];
    if (entry.record == nullptr || (entry.hash == hash && entry.record->digest == digest)) return place;
  }
}

}  // namespace ki
