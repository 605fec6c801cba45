#pragma once

#include <string>
#include <string_view>

#include "document/input.h"

namespace ki {

/// Where ssh-keygen puts the signature of a file.
inline std::string signatureName(std::string_view file) {
  return std::string(file) + ".sig";
}

/// Whether a file starts with one of some texts, once its white space is left out.
bool startsWithAny(const Input& input, std::initializer_list<std::string_view> starts);

/// Whether a file that holds no manifest has the name and the start of a signature, or of a file that
/// `kiverify --rerun --out` writes.
bool isRerunEvidence(const Input& input);

}  // namespace ki
