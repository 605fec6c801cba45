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

/// An absolute path with no ".", ".." or final slash. Links are not followed.
Path absolutePath(const Path& path);

/// The way from `directory` down to `path`, both absolute: "" if they are one, nothing if it is not inside.
std::optional<std::string> pathBelow(const Path& directory, const Path& path);

/// Whether a list in the order of its paths' bytes, as git gives it, holds `path`.
bool listsPath(const std::vector<Path>& sorted, const Path& path);

/// An absolute path as the user would type it in the working directory.
std::string shownPath(const Path& path);

/// The nearest directory, from the working one up, that holds ".git". No process is started.
std::optional<Path> findRepositoryRoot();

/// An absolute path for what the user typed. Links are followed only where it lies outside `top`, so a link
/// that a change adds cannot redirect it.
Path anchoredPath(const std::string& typed, const Path& top);

}  // namespace ki
