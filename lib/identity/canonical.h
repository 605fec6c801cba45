#pragma once

#include <string>
#include <string_view>

#include "document/node.h"

namespace ki {

/// Appends the RFC 8785 form of a value whose numbers are finite and whose keys are not repeated.
void appendCanonical(std::string& out, Node value);
void appendCanonicalString(std::string& out, std::string_view text);

std::string canonical(Node value);

/// Appends the bytes that a valid, normalised manifest's digest is taken of: apiVersion, kind and spec.
void appendIdentity(std::string& out, Node manifest);

}  // namespace ki
