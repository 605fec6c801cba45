#include "authoring/destination.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include <sys/wait.h>
#include <csignal>
#include "base/error.h"
#include "base/file.h"
#include "base/paths.h"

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

/// A hidden directory in which files are prepared. Neither git nor a walk takes them for records. SIGINT,
/// SIGTERM and SIGHUP are blocked until the destructor has removed the directory.
class Staging {
 public:
  Staging(const fs::path& parent, const std::string& shownAs)
      : path_(parent / fmt::format("{}XXXXXX", kStagingPrefix)) {
    sigset_t endings;
    sigemptyset(&endings);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, signal);
    ::pthread_sigmask(SIG_BLOCK, &endings, &signals_);
    if (::mkdtemp(path_.data()) != nullptr) return;
    const int cause = errno;
    ::pthread_sigmask(SIG_SETMASK, &signals_, nullptr);
    throw systemError("write", shownAs, cause);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    ::pthread_sigmask(SIG_SETMASK, &signals_, nullptr);
  }

  fs::path path() const { return path_; }

  void write(const fs::path& name, const PiecedText& content, const std::string& shownAs) const {
    fs::create_directories((path() / name).parent_path());
    const File file(::open((path() / name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), name);
    if (file.descriptor() < 0) throw systemError("write", shownAs);
    content([&](std::string_view piece) { writeAll(file.descriptor(), piece, shownAs); });
  }

 private:
  std::string path_;
  sigset_t signals_{};
};

struct Move {
  std::string from;
  std::string to;
  /// Fail with EEXIST rather than replace a file.
  bool isExclusive = false;
};

/// Gives 0, or the cause of a failure.
int makeMove(const Move& move) {
  if (move.isExclusive) {
    const int reserved = ::open(move.to.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (reserved < 0) return errno;
    ::close(reserved);
  }
  const int cause = ::rename(move.from.c_str(), move.to.c_str()) == 0 ? 0 : errno;
  if (cause != 0 && move.isExclusive) ::unlink(move.to.c_str());
  return cause;
}

/// Makes all of the moves, or undoes those that it made and gives the cause. A process in a session of its
/// own does that, and so finishes even if this one is killed.
int moveAll(const std::vector<Move>& moves) {
  const pid_t mover = ::fork();
  if (mover == 0) {
    ::setsid();
    for (size_t done = 0; done < moves.size(); ++done) {
      const int cause = makeMove(moves[done]);
      if (cause == 0) continue;
      while (done-- > 0) ::rename(moves[done].to.c_str(), moves[done].from.c_str());
      ::_exit(cause);
    }
    ::_exit(0);
  }
  int status = 0;
  while (mover < 0 || ::waitpid(mover, &status, 0) < 0) {
    if (errno != EINTR) return errno;
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
}

/// Gives 0, or the cause of a failure of the moves.
int tryToWrite(const fs::path& target, NewFiles& files, bool force, const std::string& shownAs) {
  const bool exists = isTaken(target);
  if (exists && !fs::is_directory(target)) throw systemError("write", shownAs, ENOTDIR);
  // Two imports share manifests. One that is there already is in nobody's way, if something else is new.
  const auto isThere = [&](const auto& file) {
    return fs::is_regular_file(target / file.first) && holdsText(target / file.first, file.second);
  };
  if (!std::all_of(files.begin(), files.end(), isThere)) std::erase_if(files, isThere);
  for (const auto& [name, content] : files) checkFree((target / name).lexically_normal(), force);

  const Staging staging(exists ? target : target.parent_path(), shownAs);
  staging.write(".gitignore", inOnePiece("*\n"), shownAs);
  for (const auto& [name, content] : files)
    staging.write("new/" + name, content, (target / name).lexically_normal());
  const fs::path drafts = staging.path() / "new";
  if (!exists) return moveAll({{drafts, target}});

  const fs::path replaced = staging.path() / "old";
  std::vector<Move> moves;
  for (const auto& [name, content] : files) {
    for (const fs::path& folder : {target, replaced}) fs::create_directories((folder / name).parent_path());
    if (force && isTaken(target / name)) moves.push_back({target / name, replaced / name});
    moves.push_back({drafts / name, target / name, true});
  }
  return moveAll(moves);
}

void writeInto(const fs::path& target, NewFiles files, bool force, const std::string& shownAs) {
  int cause = tryToWrite(target, files, force, shownAs);
  // Another import came first. A second look finds what the two share, or names the file that is in the way.
  if (cause == EEXIST || cause == ENOTEMPTY) cause = tryToWrite(target, files, force, shownAs);
  if (cause != 0) throw systemError("write", shownAs, cause);
}

}  // namespace

NewFiles newFilesOf(const std::map<std::string, std::string>& texts) {
  NewFiles files;
  for (const auto& [name, text] : texts) files[name] = inOnePiece(text);
  return files;
}

bool holdsText(const std::string& path, const PiecedText& text) {
  std::ifstream stream(path, std::ios::binary);
  bool isSame = stream.is_open();
  std::string held;
  text([&](std::string_view piece) {
    held.resize(piece.size());
    isSame = isSame && stream.read(held.data(), static_cast<std::streamsize>(held.size())) && held == piece;
  });
  return isSame && stream.peek() == std::ifstream::traits_type::eof();
}

void writeNewFile(const std::string& path, PiecedText content, NewFiles beside, bool force) {
  checkFree(path, force);
  if (beside.empty() && force) return writeFileAtomically(path, content);
  const fs::path folder = fs::path(path).has_parent_path() ? fs::path(path).parent_path() : ".";
  if (!isTaken(folder)) throw systemError("write", path, ENOENT);
  beside[fs::path(path).filename()] = std::move(content);
  writeInto(folder, std::move(beside), force, path);
}

void writeNewFiles(const std::string& directory, const std::map<std::string, std::string>& texts,
                   bool force) {
  writeNewFiles(directory, newFilesOf(texts), force);
}

void writeNewFiles(const std::string& directory, NewFiles files, bool force) {
  const size_t size = std::max<size_t>(directory.find_last_not_of('/') + 1, 1);
  writeInto(directory.substr(0, size), std::move(files), force, directory);
}

}  // namespace ki
