#include "support/files.h"

#include <zstd.h>

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/file.h"

namespace ki::test {

std::string sourcePath(std::string_view relative) {
  return fmt::format("{}/{}", KITOOLS_SOURCE_DIR, relative);
}

std::optional<std::string> corpusPath(std::string_view name) {
  const auto directory = environmentVariable("KITOOLS_CORPUS");
  if (!directory) return {};
  return fmt::format("{}/{}", *directory, name);
}

std::string compressed(std::string_view text) {
  std::string packed(ZSTD_compressBound(text.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), text.data(), text.size(), 1));
  return packed;
}

std::string edited(std::string text, std::string_view from, std::string_view to) {
  const size_t at = text.find(from);
  if (at == std::string::npos) throw Error("the text does not hold {}", from);
  return text.replace(at, from.size(), to);
}

TemporaryDirectory::TemporaryDirectory()
    : path_(std::filesystem::temp_directory_path() / "kitools-test-XXXXXX") {
  if (::mkdtemp(path_.data()) == nullptr) throw systemError("create", path_);
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryDirectory::write(std::string_view relative, std::string_view content) const {
  const std::filesystem::path file = std::filesystem::path(path_) / relative;
  std::filesystem::create_directories(file.parent_path());
  writeFileAtomically(file, content);
  return file;
}

}  // namespace ki::test
