#pragma once

#include <filesystem>
#include <vector>

#include "rerun/job/variables.h"

namespace ki {

/// The variables whose values are lists of folders, which confined code may read.
bool isSearchPath(const std::string& variable);

/// What confined code may read beside its own workplace.
class ReadablePlaces {
 public:
  struct Settings {
    /// Those of --allow-read.
    std::vector<std::string> allowed;
    /// Never readable, even inside a folder that is: the key, --out, and the folder of all workplaces.
    std::vector<std::string> secret;
    /// The home folder and the repository, which only `allowed` can open as a whole.
    std::vector<std::string> personal;
    /// Compilers, as paths or as names on the PATH.
    std::vector<std::string> programs;
  };
  struct Place {
    std::filesystem::path path;
    /// The folder holds something hidden, so only the names in it can be read.
    bool isOnlyListed = false;
  };

  /// Starts with the system's files, the toolchain, and the search paths among `variables`.
  ReadablePlaces(const Settings& settings, const Variables& variables);

  /// Adds a file or a folder if it exists, without what is hidden in it.
  void add(const std::filesystem::path& path) { add(path, hidden_); }
  void addSearchPaths(const Variables& variables);
  /// Adds a file and all else in its folder, but no hidden name, workplace or link to a folder.
  void addNeighbours(const std::filesystem::path& file);
  const std::vector<Place>& all() const { return places_; }

 private:
  using Paths = std::vector<std::filesystem::path>;

  void add(const std::filesystem::path& path, const Paths& hidden);
  void addProgram(const std::string& name, std::string_view searchPath);

  Paths hidden_;
  std::vector<Place> places_;
};

}  // namespace ki
