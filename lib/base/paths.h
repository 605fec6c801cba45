#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ki {

using Path = std::filesystem::path;

/// How many links in a row are followed, as in Linux.
constexpr int kMostLinks = 40;

/// How the name starts of a folder in which files are prepared. One that is left behind holds no records.
constexpr std::string_view kStagingPrefix = ".kitools-";

/// A path with no ".", ".." or final slash, as far as its text allows. Links are not followed.
Path normalPath(const Path& path);

/// The way from `directory` down to `path`, both absolute: "" if they are one, nothing if it is not inside.
std::optional<std::string> pathBelow(const Path& directory, const Path& path);

/// Whether a list in the order of its paths' bytes, as git gives it, holds `path`.
bool listsPath(const std::vector<Path>& sorted, const Path& path);

/// The directory that the user's relative paths start from, and its repository. A tool finds it once and
/// passes it on. A file with a relative name is opened by that name, so there the two directories must be
/// one.
struct WorkingDirectory {
  /// Looks for the top, and starts no process.
  static WorkingDirectory at(const Path& path);

  /// Links are not followed.
  Path absolute(const Path& typed) const { return normalPath(path / typed); }
  /// Follows links only where the path lies outside `top`, so a link that a change adds cannot redirect it.
  Path anchored(const Path& typed) const;
  /// An absolute path as the user would type it here.
  std::string shown(const Path& file) const { return file.lexically_relative(path); }

  Path path;
  /// The nearest directory, from `path` up, that holds ".git". Outside a repository it is `path`.
  Path top;
};

/// Names files for a report that others will read, so that no name shows what lies above the repository.
struct PublicNames {
  /// A file inside the repository is named from `start`. One outside is named from the last part of the
  /// argument that led to it.
  std::string of(const std::string& typed) const;

  WorkingDirectory here;
  Path start;
  std::vector<std::string> arguments;
};

}  // namespace ki
