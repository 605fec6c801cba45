#pragma once

#include <optional>
#include <string>

#include "model/serving_records.h"

namespace ki {

/// The bytes that a linked run's comparison key, or serving cohort key, is the SHA-256 of.
/// Nothing where a manifest that the key needs is not loaded.
std::optional<std::string> canonicalKey(const AnyRun& run);

}  // namespace ki
