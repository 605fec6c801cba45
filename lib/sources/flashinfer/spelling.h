#pragma once

#include <string>
#include <string_view>

#include "model/gpus.h"

// How the registry spells FlashInfer-Bench's words. That decides digests, so it is not the vocabulary's way.

namespace ki::flashinfer {

/// In lower case, with an underscore for each character other than a letter or a digit, and made to start
/// with a letter.
std::string argumentOf(std::string_view name);
std::string dtypeOf(std::string_view name);
std::string languageOf(std::string_view name);
/// Only a few short names have an architecture. A driver's name for a card gets "unknown".
Gpu gpuNamed(std::string_view name);

}  // namespace ki::flashinfer
