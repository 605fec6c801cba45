#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rerun/plan/verification.h"

namespace ki {

/// Part `index` of `count`, from 1.
struct Shard {
  size_t index = 1;
  size_t count = 1;

  /// From "I/N". Anything else is an Error.
  static Shard parse(std::string_view text);
};

// All of these settle ties by digests, so neither the order of the files nor the machine changes the choice.
// A file that could not be read always stays, since any of its runs might have been chosen. A Comparison
// goes with the first of its runs that is among the paths, and with the first shard if none is.

/// Keeps a seeded draw of `count` ready runs. Where none is ready it keeps all, which then say why.
void keepSample(Verifications& all, size_t count, uint64_t seed);

/// Keeps the `count` ready runs that most need a rerun, in that order: those never tried, by rank, and then
/// those tried longest ago. Where none is ready it keeps all.
void keepDue(Verifications& all, size_t count);

/// Deals the runs out like cards, and keeps one hand.
void keepShard(Verifications& all, const Shard& shard);

}  // namespace ki
