#pragma once

#include <vector>

#include "analysis/standings.h"
#include "model/gpus.h"

namespace ki {

/// A run that claims again what a rerun of another run refuted.
struct RepeatedClaim {
  const Run* run = nullptr;
  const SignedCopy* refutation = nullptr;
};

/// The runs must have their standings. One that has a firm verdict of its own is judged by that alone.
std::vector<RepeatedClaim> findRepeatedClaims(const Catalog& catalog, const Reruns& reruns,
                                              const GpuTable& gpus);

}  // namespace ki
