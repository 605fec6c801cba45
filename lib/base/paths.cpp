#include "base/paths.h"

#include <algorithm>
#include <vector>

#include "base/strings.h"

namespace ki {

Path absolutePath(const Path& path) {
  const Path normal = std::filesystem::absolute(path.empty() ? "." : path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::optional<std::string> pathBelow(const Path& directory, const Path& path) {
  std::string_view rest = path.native();
  if (!takePrefix(rest, directory.native())) return {};
  if (!rest.empty() && !directory.native().ends_with('/') && !takePrefix(rest, "/")) return {};
  return std::string(rest);
}

bool listsPath(const std::vector<Path>& sorted, const Path& path) {
  return std::binary_search(sorted.begin(), sorted.end(), path,
                            [](const Path& a, const Path& b) { return a.native() < b.native(); });
}

std::string shownPath(const Path& path) {
  return path.lexically_relative(std::filesystem::current_path());
}

std::optional<Path> findRepositoryRoot() {
  for (Path directory = std::filesystem::current_path();; directory = directory.parent_path()) {
    std::error_code ignored;
    if (std::filesystem::exists(directory / ".git", ignored)) return directory;
    if (!directory.has_relative_path()) return {};
  }
}

Path anchoredPath(const std::string& typed, const Path& top) {
  Path path = absolutePath(typed);
  if (pathBelow(top, path)) return path;
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(path, error);
  return error ? path : real;
}

}  // namespace ki
