#include <cmath>

#include "base/number.h"
#include "base/strings.h"
#include "fix/proposals.h"
#include "schema/duration.h"

namespace ki {

Proposals proposeDurations(const Catalog& catalog) {
  Proposals proposals;
  const auto isSuspect = [](const Place& place) {
    return place.anchor == Anchor::value &&
           (contains(place.pointer, "/latencyNs/") || place.pointer.ends_with("/warmupDuration"));
  };
  forEachViolation(catalog, isSuspect, [&](const Place& place, Node root) {
    const double value = parseDuration(root.at(place.pointer).text()).value_or(0);
    const double whole = std::round(value);
    if (value != whole && std::abs(value - whole) <= whole * 1e-15 && isSafeInteger(whole))
      proposals.push_back({{place, formatNumber(whole)}, nullptr, true});
  });
  return proposals;
}

}  // namespace ki
