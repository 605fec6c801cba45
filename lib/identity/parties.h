#pragma once

#include "identity/signers.h"

namespace ki {

/// Gives each line its party: the number of the last line that it is joined to by a chain of shared keys and
/// principals. A line that is not supported joins no other.
void numberParties(std::deque<Signer>& lines);

}  // namespace ki
