#pragma once

#include <cstdint>
#include <vector>

#include "model/record.h"

namespace ki {

/// Records by their digests. Unlike a map of nodes, it mostly reads one line of the cache for a lookup, and
/// the lookups of a large catalog are bound by those reads.
class RecordIndex {
 public:
  /// Makes room for this many records in all.
  void reserve(size_t count);
  /// Adds the record unless its digest is known, and returns the one that has the digest.
  Record* insert(Record* record);
  /// Null if no record has the digest.
  Record* find(const Digest& digest) const {
    return entries_.empty() ? nullptr : entries_[placeOf(digest)].record;
  }

 private:
  struct Entry {
    uint64_t hash = 0;
    Record* record = nullptr;
  };

  /// The entry that has the digest, or else the free one that would take it.
  size_t placeOf(const Digest& digest) const;

  /// The size is a power of two, and at most half are taken.
  std::vector<Entry> entries_;
  size_t count_ = 0;
};

}  // namespace ki
