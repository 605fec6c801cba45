#pragma once

#include <string>
#include <string_view>

namespace ki {

/// A private temporary directory, which is removed with all that it holds.
class ScratchDirectory {
 public:
  /// By default it lies in $TMPDIR.
  explicit ScratchDirectory(const std::string& parent = "");
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;
  ~ScratchDirectory();

  /// Absolute.
  const std::string& path() const { return path_; }
  /// Makes the folders that `name` has, and returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string path_;
};

}  // namespace ki
