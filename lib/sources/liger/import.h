#pragma once

#include "sources/source.h"

namespace ki::liger {

/// The `sourceNative.source` of its runs.
constexpr std::string_view kSourceName = "liger-kernel-bench";

/// Makes the registry's runs of Liger-Kernel's CSV, from any bytes. `path` is what messages call it.
Import importCsv(std::string_view text, const std::string& path);

}  // namespace ki::liger
