#pragma once

#include <string>

#include "sources/kernelbench/snapshot.h"

namespace ki::kernelbench {

/// Makes a run of every timing that it can. Throws an Error for options that do not suit the checkout.
Import importCheckout(const ImportRequest& request);

}  // namespace ki::kernelbench
