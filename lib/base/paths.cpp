#include "base/paths.h"

#include <fnmatch.h>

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

bool patternCovers(std::string_view pattern, std::string_view path) {
  const std::vector<std::string_view> names = split(path, '/');
  // reached[n]: the steps so far match the first n names. Nothing is tried twice, whatever the pattern.
  std::vector<bool> reached(names.size() + 1);
  reached[0] = true;
  for (const std::string_view step : split(pattern, '/')) {
    if (step.empty() || step == ".") continue;
    if (step == "**") {
      std::fill(std::find(reached.begin(), reached.end(), true), reached.end(), true);
      continue;
    }
    const std::string wanted(step);
    for (size_t count = names.size(); count > 0; --count) {
      const std::string name(names[count - 1]);
      reached[count] =
          reached[count - 1] && (name == wanted || ::fnmatch(wanted.c_str(), name.c_str(), 0) == 0);
    }
    reached[0] = false;
  }
  return std::find(reached.begin(), reached.end(), true) != reached.end();
}

}  // namespace ki
