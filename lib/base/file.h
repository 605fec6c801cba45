#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// While it lives, notes every file that File::open or File::spool reads, in any thread. At most one may
/// exist.
class ReadLog {
 public:
  ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;
  ~ReadLog();

  static void note(int descriptor);
  /// Whether the file was read, under any of its names.
  bool has(const std::string& path) const;

 private:
  mutable std::mutex mutex_;
  /// Devices and inodes.
  std::vector<std::pair<uint64_t, uint64_t>> files_;
};

/// Whether a file exists and is marked as not to be written. The mark binds root too.
bool isReadOnly(const std::string& path);

/// A file of more than `limit` bytes, a whole number of MiB, is an Error before any of it is read. A pipe is
/// read up to the limit.
std::string readFile(const std::string& path, size_t limit = SIZE_MAX);

using TextSink = std::function<void(std::string_view piece)>;
/// A text that is made anew, piece by piece, each time that it is called, and so is never whole in memory.
using PiecedText = std::function<void(const TextSink& sink)>;

/// `text` must outlive the result.
PiecedText inOnePiece(std::string_view text);

void writeAll(int descriptor, std::string_view bytes, std::string_view name);

/// Creates or replaces a file, and makes its folder. At every moment it is the old file or the new one,
/// whole. An existing file keeps its mode and, where we may, its owner, and a symbolic link keeps pointing to
/// it.
void writeFileAtomically(const std::string& path, const PiecedText& text);
void writeFileAtomically(const std::string& path, std::string_view bytes);

void appendToFile(const std::string& path, std::string_view bytes, std::string_view action);

/// The value of an environment variable that is set and not empty.
std::optional<std::string> environmentVariable(const char* name);

}  // namespace ki
