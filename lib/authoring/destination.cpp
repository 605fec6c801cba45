#include "authoring/destination.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "base/error.h"
#include "base/file.h"

namespace ki {
namespace {

namespace fs = std::filesystem;

bool isTaken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

void checkFree(const fs::path& path, bool force) {
  if (!isTaken(path)) return;
  if (fs::is_directory(path)) throw systemError("write", path.string(), EISDIR);
  if (!force) throw Error("{} exists; --force overwrites it", path.string());
}

/// A hidden directory, which no walk takes for records, that is removed with whatever is left in it.
class Staging {
 public:
  Staging(const fs::path& parent, const std::string& shownAs) : path_(parent / ".kitools-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) throw systemError("write", shownAs);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path makeFolder(std::string_view name) const {
    fs::path folder = fs::path(path_) / name;
    if (std::error_code error; !fs::create_directory(folder, error))
      throw systemError("write", path_, error.value());
    return folder;
  }

 private:
  std::string path_;
};

/// Makes all of the moves, or undoes those that it made.
void moveAll(const std::vector<std::pair<fs::path, fs::path>>& moves, const std::string& shownAs) {
  for (size_t done = 0; done < moves.size(); ++done) {
    if (::rename(moves[done].first.c_str(), moves[done].second.c_str()) == 0) continue;
    const int cause = errno;
    while (done-- > 0) ::rename(moves[done].second.c_str(), moves[done].first.c_str());
    throw systemError("write", shownAs, cause);
  }
}

}  // namespace

void writeNewFile(const std::string& path, std::string_view content, bool force) {
  checkFree(path, force);
  writeFileAtomically(path, content);
}

void writeNewFiles(const std::string& directory, std::map<std::string, std::string> files, bool force) {
  const fs::path target = directory.substr(0, std::max<size_t>(directory.find_last_not_of('/') + 1, 1));
  const bool exists = isTaken(target);
  if (exists && !fs::is_directory(target)) throw systemError("write", directory, ENOTDIR);
  // Two imports share manifests. One that is there already is in nobody's way, if something else is new.
  const auto isThere = [&](const auto& file) {
    return fs::is_regular_file(target / file.first) && readFile(target / file.first) == file.second;
  };
  if (!std::all_of(files.begin(), files.end(), isThere)) std::erase_if(files, isThere);
  for (const auto& [name, content] : files) checkFree(target / name, force);

  const Staging staging(exists ? target : target.parent_path(), directory);
  const fs::path drafts = staging.makeFolder("new");
  for (const auto& [name, content] : files) {
    fs::create_directories((drafts / name).parent_path());
    const File file(::open((drafts / name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), name);
    if (file.descriptor() < 0) throw systemError("write", (target / name).string());
    writeAll(file.descriptor(), content, (target / name).string());
  }
  if (!exists) return moveAll({{drafts, target}}, directory);

  const fs::path replaced = staging.makeFolder("old");
  std::vector<std::pair<fs::path, fs::path>> moves;
  for (const auto& [name, content] : files) {
    for (const fs::path& folder : {target, replaced}) fs::create_directories((folder / name).parent_path());
    if (isTaken(target / name)) moves.emplace_back(target / name, replaced / name);
    moves.emplace_back(drafts / name, target / name);
  }
  moveAll(moves, directory);
}

}  // namespace ki
