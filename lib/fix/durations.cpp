#include <cmath>
#include <map>

#include "base/number.h"
#include "base/strings.h"
#include "document/pointer.h"
#include "fix/edit.h"
#include "fix/proposals.h"
#include "schema/duration.h"

namespace ki {

Proposals proposeDurations(const Catalog& catalog) {
  std::map<uint32_t, std::vector<const Place*>> suspects;
  for (const Problem& problem : catalog.contents().problems) {
    const Place& place = problem.place;
    const LoadedFile& file = catalog.files()[place.file];
    const bool authored = file.linted && !file.compressed && file.syntax != Syntax::page &&
                          !isWithin(place.pointer, "/row") && !isWithin(place.pointer, "/manifest");
    if (authored && problem.rule == InputRule::schema && place.anchor == Anchor::value &&
        (contains(place.pointer, "/latencyNs/") || place.pointer.ends_with("/warmupDuration")))
      suspects[place.file].push_back(&place);
  }
  Proposals proposals;
  for (const auto& [file, places] : suspects) {
    const std::string text = rawBytes(catalog.files()[file].input);
    DocumentParts parts(text, catalog.files()[file].syntax);
    for (const Place* place : places) {
      const double value = parseDuration(parts.rootOf(place->part).at(place->pointer).text()).value_or(0);
      const double whole = std::round(value);
      if (value != whole && std::abs(value - whole) <= whole * 1e-15 && isSafeInteger(whole))
        proposals.push_back({{*place, formatNumber(whole)}, nullptr, true});
    }
  }
  return proposals;
}

}  // namespace ki
