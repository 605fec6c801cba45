#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>

namespace ki {

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names its allocators' members.

/// An allocator for RapidJSON that throws when memory runs out. RapidJSON's own returns a null pointer, which
/// RapidJSON then writes through.
struct CheckedHeap {
  static constexpr bool kNeedFree = true;

  static void* Malloc(size_t size) { return size == 0 ? nullptr : checked(std::malloc(size)); }
  static void* Realloc(void* block, size_t /*oldSize*/, size_t size) {
    if (size != 0) return checked(std::realloc(block, size));
    Free(block);
    return nullptr;
  }
  static void Free(void* block) { std::free(block); }

 private:
  static void* checked(void* block) {
    if (block == nullptr) throw std::bad_alloc();
    return block;
  }
};

// NOLINTEND(readability-identifier-naming)

}  // namespace ki
