#include "git/blob.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "identity/sha256.h"

namespace ki {

std::optional<std::string> readIfBlob(const Path& file, std::string_view id) {
  constexpr off_t kLargest = 1 << 20;  // For a larger one, starting git is the lesser cost.
  struct stat status {};
  if (::lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > kLargest ||
      ::access(file.c_str(), R_OK) != 0)
    return {};
  std::string content = readFile(file);
  return isGitBlob(content, id) ? std::optional(std::move(content)) : std::nullopt;
}

}  // namespace ki
