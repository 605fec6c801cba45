#pragma once

#include <string>
#include <vector>

#include "document/json_writer.h"
#include "gate/review.h"

namespace ki {

/// One kind of thing that a change does, with a sentence for each case. The text is not yet escaped.
struct ReviewSection {
  std::string_view heading;
  std::vector<std::string> lines;
};

/// The sections that have something to say.
std::vector<ReviewSection> sectionsOf(const Review& review);

/// The sections as printable text. The lines of each past the first `shown` are only counted.
std::string renderReview(const Review& review, size_t shown);

/// Adds "standingChanges", "novelties", "firstPlaces" and "regressions" to an open object.
void writeReview(JsonWriter& out, const Review& review);

}  // namespace ki
