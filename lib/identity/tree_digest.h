#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/digest.h"

// The identity of code in several files. docs/problems.md describes it.

namespace ki {

/// The digest of each file of a bundle, by its path in it.
using FileDigests = std::map<std::string, Digest>;

/// What a bundle's folder calls the list of its files. The list's own SHA-256 is the bundle's tree digest.
constexpr std::string_view kChecksumsFile = "SHA256SUMS";
constexpr size_t kMostChecksumsBytes = size_t{1} << 20U;

/// Whether a path stays in its folder, and needs no escape in the list.
bool isBundledPath(std::string_view path);

/// The list, as sha256sum prints it.
std::string checksumsText(const FileDigests& files);
/// Nothing unless checksumsText() gives this very text, of paths that a bundle may have.
std::optional<FileDigests> readChecksums(std::string_view text);

/// "bundle-" and the digits: the folder that holds a bundle beside its manifests.
std::string bundleFolder(const Digest& tree);
/// The tree digest of the bundle that a relative URI leads into, if it leads into one.
std::optional<Digest> treeOfUri(std::string_view uri);

}  // namespace ki
