#pragma once

#include <string>

#include "report/common/palette.h"
#include "sources/source.h"

namespace ki {

// `out` is where the records went, or empty if none were written.

std::string renderImport(const Import& import, std::string_view out, const Palette& palette);
std::string renderImportJson(const Import& import, std::string_view out);

}  // namespace ki
