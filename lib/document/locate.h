#pragma once

#include <vector>

#include "base/place.h"
#include "document/input.h"
#include "document/parse.h"

namespace ki {

struct PositionRequest {
  const Place* place;
  Position* position;
};

/// Reads an input a second time, once for all requests, and fills in their positions.
void locate(const Input& input, Syntax syntax, std::vector<PositionRequest> requests);

}  // namespace ki
