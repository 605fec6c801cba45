#include "rerun/measure/scratch.h"

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/file.h"

namespace ki {

ScratchDirectory::ScratchDirectory() {
  const std::filesystem::path parent = environmentVariable("TMPDIR").value_or("/tmp");
  path_ = std::filesystem::absolute(parent / "kiverify-XXXXXX");
  if (::mkdtemp(path_.data()) == nullptr) throw systemError("create a directory in", parent.string());
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchDirectory::write(std::string_view name, std::string_view bytes) const {
  std::string file = fmt::format("{}/{}", path_, name);
  writeFileAtomically(file, bytes);
  return file;
}

}  // namespace ki
