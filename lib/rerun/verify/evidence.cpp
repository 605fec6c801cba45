#include "rerun/verify/evidence.h"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "base/error.h"
#include "base/file.h"

namespace ki {
namespace {

/// `stem`, else `stem`-2 and so on. Creating it is the test, so two processes never get the same one.
std::string makeNewFolder(const std::string& stem) {
  for (size_t attempt = 1;; ++attempt) {
    std::string folder = attempt == 1 ? stem : fmt::format("{}-{}", stem, attempt);
    if (::mkdir(folder.c_str(), 0777) == 0) return folder;
    if (errno != EEXIST) throw systemError("create", folder);
  }
}

}  // namespace

void prepareOutputDirectory(const std::string& directory) {
  std::error_code failure;
  std::filesystem::create_directories(directory, failure);
  if (failure) throw systemError("create", directory, failure.value());
  if (::access(directory.c_str(), W_OK | X_OK) != 0) throw systemError("write in", directory);
}

std::string makeEvidenceFolder(const std::string& directory, const Digest& subject) {
  return makeNewFolder(std::filesystem::path(directory) / subject.text().substr(Digest::kPrefix.size(), 12));
}

void writeEvidence(const std::string& folder, const EvidenceFiles& files) {
  for (const auto& [file, text] : files) writeFileAtomically(fmt::format("{}/{}", folder, file), text);
}

}  // namespace ki
