#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace ki {

/// Code as its files, one of which is the entry point.
struct Bundle {
  /// Where the entry point was found, as the user would name it.
  std::string path;
  std::string entry;
  /// The bytes of each file, by its path from the entry point's folder.
  std::map<std::string, std::string> files;

  static Bundle ofFile(const std::string& path, std::string bytes) {
    const std::string name = std::filesystem::path(path).filename();
    return {path, name, {{name, std::move(bytes)}}};
  }
  const std::string& text() const { return files.at(entry); }
};

}  // namespace ki
