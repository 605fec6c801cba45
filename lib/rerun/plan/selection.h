#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rerun/plan/run_plan.h"

namespace ki {

/// Part `index` of `count`, from 1.
struct Shard {
  size_t index = 1;
  size_t count = 1;

  /// From "I/N". Anything else is an Error.
  static Shard parse(std::string_view text);
};

/// Ties are settled by digests, so neither the order of the files nor the machine changes the choice. A file
/// that could not be read always stays, since any of its runs might have been chosen. A Comparison goes with
/// the first of its runs that is among the paths, and with the first shard if none is.
struct Selection {
  /// A seeded draw of this many ready runs. Where none is ready all stay, and then say why.
  std::optional<uint64_t> sample;
  uint64_t seed = 0;
  /// This many ready runs that most need a rerun, in that order: by urgency, then those never tried, by
  /// rank, and then those tried longest ago. Where none is ready all stay.
  std::optional<uint64_t> due;
  /// Of what is left, every `count`th run in the order of their digests, starting with the shard's `index`.
  Shard shard;

  /// Gives what the user should be told of the runs that it left out.
  std::vector<std::string> applyTo(Plan& plan) const;
};

}  // namespace ki
