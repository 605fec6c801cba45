#include "rerun/job/bundle.h"

#include <filesystem>

#include "identity/sha256.h"
#include "identity/tree_digest.h"

namespace ki {
namespace {

std::string checksumsOf(const Files& files) {
  FileDigests digests;
  for (const auto& [name, bytes] : files) digests.emplace(name, bytes.digest());
  return checksumsText(digests);
}

}  // namespace

FileBytes::FileBytes(std::string bytes)
    : bytes_(std::make_shared<const std::string>(std::move(bytes))), digest_(sha256(*bytes_)) {}

Bundle Bundle::ofFile(const std::string& path, std::string bytes) {
  const std::string name = std::filesystem::path(path).filename();
  return {path, name, {{name, std::move(bytes)}}};
}

std::string Bundle::folder() const {
  if (path == entry || path.ends_with("/" + entry)) return path.substr(0, path.size() - entry.size());
  return std::filesystem::path(path).remove_filename();
}

std::optional<Digest> Bundle::treeDigest() const {
  return files.size() > 1 ? std::optional(sha256(checksumsOf(files))) : std::nullopt;
}

Files Bundle::stored(const std::string& name) const {
  const std::optional<Digest> tree = treeDigest();
  if (!tree) return {{name, files.at(entry)}};
  const std::string top = bundleFolder(*tree) + "/";
  Files all{{top + std::string(kChecksumsFile), checksumsOf(files)}};
  for (const auto& [file, bytes] : files) all.emplace(top + file, bytes);
  return all;
}

std::string Bundle::storedEntry(const std::string& name) const {
  const std::optional<Digest> tree = treeDigest();
  return tree ? bundleFolder(*tree) + "/" + entry : name;
}

}  // namespace ki
