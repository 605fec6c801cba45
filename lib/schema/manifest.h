#pragma once

#include "base/problem.h"
#include "document/node.h"
#include "schema/kind.h"

namespace ki {

/// Everything that is wrong with a value that should be a manifest of one of the `allowed` kinds,
/// with pointers from that value.
Problems validateManifest(Node manifest, KindSet allowed = KindSet::all());

/// Brings a valid manifest into the form that is hashed: durations as nanoseconds, sets sorted and unique.
void normalise(Kind kind, Json& manifest);

}  // namespace ki
