#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/file.h"

namespace ki {

/// Bytes that can be read more than once: a file, a spooled pipe, or text in memory.
struct Input {
  /// What findings call it. It is also the path, unless `spool` or `bytes` is set.
  std::string name;
  /// The user asked for this very file, so it must be a record. A walk only came across the others.
  bool named = false;
  std::shared_ptr<const File> spool;
  std::shared_ptr<const std::string> bytes;
  /// `bytes` is an edit of the file of that name, so what it names still lies beside that file.
  bool isEdit = false;
  /// For a file of a commit, the id that git gives to its content. Until it has `bytes`, it may be read only
  /// if the file on the disk is known to be the same.
  std::shared_ptr<const std::string> blob;

  static Input fromText(std::string name, std::string text) {
    return {std::move(name), true, nullptr, std::make_shared<const std::string>(std::move(text))};
  }
};

/// An input as it is stored, with its BOM and not decompressed, up to `limit` bytes.
std::string rawBytes(const Input& input, size_t limit = SIZE_MAX);

/// Whether text is what git keeps in place of a file that is in Git LFS.
bool isLfsPointer(std::string_view text);

/// What a file's name suggests. The content decides; this settles doubts and words errors.
enum class Extension : uint8_t { other, json, jsonLines, yaml, text };

/// Ignores letter case and a final ".zst".
Extension extensionOf(std::string_view name);

}  // namespace ki
