#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/digest.h"

namespace ki {

/// A file's bytes and their digest. Copies share them, since a file of tensors can be large.
class FileBytes {
 public:
  FileBytes(std::string bytes = {});

  const std::string& text() const { return *bytes_; }
  operator std::string_view() const { return *bytes_; }
  const Digest& digest() const { return digest_; }
  bool operator==(const FileBytes& other) const { return digest_ == other.digest_; }

 private:
  std::shared_ptr<const std::string> bytes_;
  Digest digest_;
};

using Files = std::map<std::string, FileBytes>;

/// Code as its files, one of which is the entry point.
struct Bundle {
  /// Where the entry point was found, as the user would name it.
  std::string path;
  std::string entry;
  /// By their paths from the bundle's folder.
  Files files;
  /// Its other files are not known yet, so it runs where it lies, and not from a copy.
  bool isInPlace = false;

  static Bundle ofFile(const std::string& path, std::string bytes);

  const std::string& text() const { return files.at(entry).text(); }
  /// The start of `path` that leads to the bundle's folder. It is empty or ends with a slash.
  std::string folder() const;
  /// A single file has none.
  std::optional<Digest> treeDigest() const;
  /// Equal for the same code, whatever a single file is called.
  Digest digest() const { return treeDigest().value_or(files.at(entry).digest()); }

  /// What a record holds of it, by path. A single file lies at the record's top as `name`.
  Files stored(const std::string& name) const;
  /// The path of the entry point among those.
  std::string storedEntry(const std::string& name) const;
};

}  // namespace ki
