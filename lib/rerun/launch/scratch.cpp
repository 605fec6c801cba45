#include "rerun/launch/scratch.h"

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/file.h"
#include "base/paths.h"

namespace ki {

ScratchDirectory::ScratchDirectory(const std::string& parent) {
  const std::filesystem::path place =
      parent.empty() ? environmentVariable("TMPDIR").value_or("/tmp") : parent;
  // Among records, a folder with the staging prefix is never taken for one.
  path_ = std::filesystem::absolute(place /
                                    fmt::format("{}XXXXXX", parent.empty() ? "kiverify-" : kStagingPrefix));
  if (::mkdtemp(path_.data()) == nullptr) throw systemError("create a directory in", place.string());
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchDirectory::write(std::string_view name, std::string_view bytes) const {
  std::string file = fmt::format("{}/{}", path_, name);
  std::filesystem::create_directories(std::filesystem::path(file).parent_path());
  appendToFile(file, bytes, "write");
  return file;
}

}  // namespace ki
