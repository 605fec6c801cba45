#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ki::test {

/// A path in the source tree.
std::string sourcePath(std::string_view relative);

/// A file of the corpus that KITOOLS_CORPUS names. Without it, a test calls GTEST_SKIP() << kNoCorpus.
std::optional<std::string> corpusPath(std::string_view name);
constexpr const char* kNoCorpus = "KITOOLS_CORPUS is not set";

std::string compressed(std::string_view text);

/// `text` with its first `from` replaced. It throws if there is none, so that no test edits nothing.
std::string edited(std::string text, std::string_view from, std::string_view to);

/// A directory that is removed with all that it holds.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  const std::string& path() const { return path_; }
  /// Creates a file and its directories, and returns its path.
  std::string write(std::string_view relative, std::string_view content) const;

 private:
  std::string path_;
};

}  // namespace ki::test
