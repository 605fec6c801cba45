#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/place.h"
#include "document/parse.h"

namespace ki {

/// The bytes that each place stands for in a text that parseText or parseLine has read, found in one pass.
/// A pointer that leads nowhere gets the key of the last value on its way.
std::vector<Span> findSpans(std::string_view text, Syntax syntax, std::span<const Place* const> places);

}  // namespace ki
