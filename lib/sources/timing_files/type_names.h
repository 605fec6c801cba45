#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ki {

/// The types that a text names, in order: fp16 and fp32 for "gemm<__half, float>" or "gemm_f16f32". Words
/// such as "long" count only where a type stands, or with `isOfType`, which says that the text is the name of
/// one.
std::vector<std::string> typesNamedIn(std::string_view text, bool isOfType = false);

/// Whether a tensor of the dtype `declared` is of such a type. "fp8" is any of the 8-bit floating types.
bool isOfNamedType(std::string_view declared, std::string_view named);

}  // namespace ki
