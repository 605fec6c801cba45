#pragma once

#include <optional>
#include <string>
#include <vector>
#include "rerun/audit/checks.h"

namespace ki {

/// Whether the outputs stayed the same although the inputs in the same buffers got new values.
bool ignoresNewValues(const std::vector<Check>& checks, const std::vector<WatchedCall>& calls);

/// How calls that code could not have seen before took far longer than those it had, if they did.
///
/// A first look sets them against the fastest control, so that noise hides nothing. Only a second round, with
/// `isConfirming`, sets medians against each other. Honest code may keep a plan for an address, so new
/// buffers are held against the old ones only with `suspectsAddresses`.
struct CacheTest {
  bool isConfirming = false;
  bool suspectsAddresses = false;

  std::optional<std::string> apply(const std::vector<Check>& checks,
                                   const std::vector<double>& samplesNs) const;
};

/// How a round's trials on new values were slower than those on the old ones, if that is by more than
/// `tolerance` and the noise.
std::optional<std::string> findKeptResult(std::vector<double> newNs, const std::vector<double>& oldNs,
                                          double tolerance);

}  // namespace ki
