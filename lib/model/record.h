#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/digest.h"
#include "base/place.h"
#include "base/symbol.h"
#include "schema/kind.h"

namespace ki {

/// Where a manifest stands: a Place in 16 bytes.
struct Origin {
  uint32_t file = 0;
  uint32_t part = 0;
  Symbol pointer;
};

struct Record;

/// A digest by which one manifest names another.
struct Reference {
  Digest digest;
  /// Null unless a manifest with that digest, and of a kind that the slot takes, is loaded.
  const Record* target = nullptr;
};

/// A field that holds a reference.
struct Slot {
  std::string_view pointer;
  KindSet kinds;
  /// "workload".
  std::string_view noun;
};

/// The references of a kind, in the order of Record::references.
std::span<const Slot> slotsOf(Kind kind);
constexpr size_t kMostSlots = 4;

/// What is kept of a valid manifest. Manifests with one digest are one Record.
struct Record {
  Record() = default;
  /// Use copyOf(), which keeps the type.
  explicit Record(const Record&) = default;
  Record& operator=(const Record&) = delete;
  virtual ~Record() = default;

  /// This record as a T, or null.
  template <typename T>
  const T* as() const {
    return T::kKinds.has(kind) ? static_cast<const T*>(this) : nullptr;
  }

  Kind kind = Kind::project;
  /// The manifest is in a file that is being checked, and not only in a catalog.
  bool linted = false;
  /// Some manifest refers to it.
  bool referenced = false;
  Digest digest;
  /// Its place in Catalog::records().
  uint32_t index = 0;
  /// The name and the place of its first occurrence in path order.
  Symbol name;
  Origin origin;
  std::vector<Reference> references;

 protected:
  template <typename T>
  const T* target(size_t slot) const {
    return static_cast<const T*>(references[slot].target);
  }
};

/// A record that keeps its canonical spec, so that its difference from another can be shown.
struct Described : Record {
  Symbol spec;
};

}  // namespace ki
