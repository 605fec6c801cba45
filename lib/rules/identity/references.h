#pragma once

#include <vector>

#include "rules/context.h"

namespace ki {

/// A reference, in a linted file, that does not lead where it should.
struct BrokenReference {
  enum class Cause : uint8_t {
    /// The manifest that it was meant to name is beside it, and has another digest.
    mismatch,
    missing,
    wrongKind,
    /// The manifest is missing, but the user gave nowhere to look.
    unverified,
    /// The reference may name a manifest whose own errors are reported.
    rejected,
  };

  const Slot& slot() const { return slotsOf(from->kind)[slotIndex]; }
  const Digest& digest() const { return from->references[slotIndex].digest; }

  Cause cause = Cause::missing;
  const Record* from = nullptr;
  Origin origin;
  size_t slotIndex = 0;
  /// For a mismatch, what it was meant to name.
  const Record* match = nullptr;
  Origin matchOrigin;
};

/// Sorts the references of the linted manifests by what is wrong with them.
struct References {
  explicit References(Context& context);

  /// Each reference once, in path order within each cause.
  std::vector<BrokenReference> broken;
  /// The references of the linted records, and how many of them are sound.
  size_t total = 0;
  size_t sound = 0;
  /// The references of runs that are not sound.
  size_t brokenInRuns = 0;
};

/// Reports each missing digest of one cause once. The digest is the subject.
void reportMissing(Context& context, BrokenReference::Cause cause, std::string_view help);

}  // namespace ki
