#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ki {

/// An open descriptor. Every failure is an Error that names the file.
class File {
 public:
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  File& operator=(File&&) = delete;
  ~File();

  static File open(const std::string& path);
  /// An empty file that has no path.
  static File temporary(const std::string& name);
  /// Copies a pipe to a temporary file, so that it can be read twice.
  static File spool(int descriptor, const std::string& name);

  int descriptor() const { return descriptor_; }
  uint64_t size() const;
  /// Fills `buffer`, and returns fewer than `count` bytes only at the end of the file.
  size_t readAt(uint64_t offset, char* buffer, size_t count) const;

 private:
  int descriptor_;
  std::string name_;
};

std::string readFile(const std::string& path);

void writeAll(int descriptor, std::string_view bytes, std::string_view name);

/// Creates or replaces a file so that it is at every moment either the old one or the new one, whole.
/// An existing file keeps its mode and, where we may, its owner, and a symbolic link keeps pointing to it.
void writeFileAtomically(const std::string& path, std::string_view bytes);

void appendToFile(const std::string& path, std::string_view bytes, std::string_view action);

/// The value of an environment variable that is set and not empty.
std::optional<std::string> environmentVariable(const char* name);

}  // namespace ki
