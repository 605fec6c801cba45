#pragma once

#include <cstddef>

namespace ki {

/// The registry's limit for one manifest's text. It holds for a line of JSON Lines too.
constexpr size_t kMaxManifestBytes = size_t{1} << 20U;
/// A file that is not JSON Lines, once it is decompressed and its YAML aliases are expanded.
constexpr size_t kMaxFileBytes = size_t{64} << 20U;
/// A configuration, a baseline or a list of signers.
constexpr size_t kMaxSettingsBytes = size_t{16} << 20U;
/// What the registry takes in one submission.
constexpr size_t kMostSubmittedBytes = 262144;
constexpr size_t kMaxDepth = 64;
constexpr size_t kMaxAliasUses = 99;
constexpr size_t kMaxTagDirectiveBytes = 4096;

}  // namespace ki
