#pragma once

#include <string>

#include "report/palette.h"
#include "sources/kernelbench/import.h"

namespace ki {

// `out` is where the records went, or empty if none were written. A bench record's import has no commit.

std::string renderImport(const kernelbench::Import& import, std::string_view out, const Palette& palette);
std::string renderImportJson(const kernelbench::Import& import, std::string_view out);

}  // namespace ki
