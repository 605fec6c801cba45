#pragma once

#include <string_view>

namespace ki {

/// The content of a file of schemas/, data/ or a source's folder, such as "data/gpus.tsv", as it was at build
/// time.
std::string_view embeddedFile(std::string_view path);

}  // namespace ki
