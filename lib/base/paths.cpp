#include "base/paths.h"

#include <algorithm>

#include "base/strings.h"

namespace ki {

Path normalPath(const Path& path) {
  const Path normal = path.lexically_normal();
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

WorkingDirectory WorkingDirectory::at(const Path& path) {
  for (Path directory = path;; directory = directory.parent_path()) {
    std::error_code ignored;
    if (std::filesystem::exists(directory / ".git", ignored)) return {path, directory};
    if (!directory.has_relative_path()) return {path, path};
  }
}

Path WorkingDirectory::anchored(const Path& typed) const {
  Path file = absolute(typed);
  if (pathBelow(top, file)) return file;
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(file, error);
  return error ? file : real;
}

std::string PublicNames::of(const std::string& typed) const {
  if (start == here.path && !typed.starts_with('/') && !contains(typed, "..")) return typed;
  const Path file = here.anchored(typed);
  if (pathBelow(here.top, file)) return file.lexically_relative(start);
  for (const std::string& argument : arguments) {
    const Path folder = here.anchored(argument);
    if (pathBelow(folder, file))
      return file.lexically_relative(pathBelow(folder, here.top) ? folder : folder.parent_path());
  }
  return file.filename();
}

}  // namespace ki
