#include "base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <tuple>
#include <utility>

#include <algorithm>
#include <array>
#include <atomic>
#include "base/error.h"
#include "base/wording.h"

namespace ki {
namespace {

constexpr size_t kCopyBlock = size_t{1} << 16U;

std::atomic<ReadLog*> activeReadLog = nullptr;

std::string temporaryDirectory() {
  return environmentVariable("TMPDIR").value_or("/tmp");
}

/// Passes everything that can be read from a descriptor to `consume`.
template <typename Consume>
void drain(int descriptor, std::string_view name, const Consume& consume) {
  std::array<char, kCopyBlock> block;
  while (true) {
    const ssize_t count = ::read(descriptor, block.data(), block.size());
    if (count == 0) return;
    if (count > 0) {
      consume(std::string_view(block.data(), count));
    } else if (errno != EINTR) {
      throw systemError("read", name);
    }
  }
}

}  // namespace

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::open(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw systemError("read", path);
  ReadLog::note(descriptor);
  return {descriptor, path};
}

File File::temporary(const std::string& name) {
  const std::string directory = temporaryDirectory();
  std::string path = directory + "/kitools-XXXXXX";
  File file(::mkstemp(path.data()), name);
  if (file.descriptor_ < 0) throw systemError("create a temporary file in", directory);
  ::unlink(path.c_str());
  ::fcntl(file.descriptor_, F_SETFD, FD_CLOEXEC);
  return file;
}

File File::spool(int descriptor, const std::string& name) {
  ReadLog::note(descriptor);
  File copy = temporary(name);
  const std::string copyName = fmt::format("a temporary copy of {} in {}", name, temporaryDirectory());
  drain(descriptor, name, [&](std::string_view block) { writeAll(copy.descriptor_, block, copyName); });
  return copy;
}

uint64_t File::size() const {
  struct stat status {};
  if (::fstat(descriptor_, &status) != 0) throw systemError("read", name_);
  return status.st_size;
}

size_t File::readAt(uint64_t offset, char* buffer, size_t count) const {
  size_t done = 0;
  while (done < count) {
    const ssize_t got = ::pread(descriptor_, buffer + done, count - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got > 0) {
      done += got;
    } else if (errno != EINTR) {
      throw systemError("read", name_);
    }
  }
  return done;
}

ReadLog::ReadLog() {
  activeReadLog = this;
}

ReadLog::~ReadLog() {
  activeReadLog = nullptr;
}

void ReadLog::note(int descriptor) {
  ReadLog* log = activeReadLog;
  struct stat status {};
  if (log == nullptr || ::fstat(descriptor, &status) != 0) return;
  const std::scoped_lock lock(log->mutex_);
  log->files_.emplace_back(status.st_dev, status.st_ino);
}

bool ReadLog::has(const std::string& path) const {
  struct stat status {};
  const std::scoped_lock lock(mutex_);
  return ::stat(path.c_str(), &status) == 0 &&
         std::ranges::count(files_, std::pair<uint64_t, uint64_t>(status.st_dev, status.st_ino)) > 0;
}

bool isReadOnly(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 &&
         ((status.st_mode & S_IWUSR) == 0 || ::access(path.c_str(), W_OK) != 0);
}

std::string readFile(const std::string& path, size_t limit) {
  const File file = File::open(path);
  const uint64_t size = file.size();
  if (size > limit)
    throw Error("{} has {}, which is over the limit of {} MiB", path, counted(size, "byte"), limit >> 20U);
  std::string bytes;
  bytes.reserve(size);
  drain(file.descriptor(), path, [&](std::string_view block) {
    if (block.size() > limit - bytes.size())
      throw Error("{} is over the limit of {} MiB", path, limit >> 20U);
    bytes.append(block);
  });
  return bytes;
}

PiecedText inOnePiece(std::string_view text) {
  return [text](const TextSink& sink) { sink(text); };
}

void writeAll(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (errno != EINTR) {
      throw systemError("write", name);
    }
  }
}

void writeFileAtomically(const std::string& path, std::string_view bytes) {
  writeFileAtomically(path, inOnePiece(bytes));
}

void writeFileAtomically(const std::string& path, const PiecedText& text) {
  struct stat old {};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // A device or a pipe cannot be replaced.
    const File file(::open(path.c_str(), O_WRONLY | O_CLOEXEC), path);
    if (file.descriptor() < 0) throw systemError("write", path);
    text([&](std::string_view piece) { writeAll(file.descriptor(), piece, path); });
    return;
  }
  std::error_code error;
  const std::filesystem::path target = std::filesystem::weakly_canonical(path, error);
  if (target.has_parent_path()) std::filesystem::create_directories(target.parent_path(), error);
  if (error) throw systemError("write", path, error.value());
  // Hidden, so that a copy left by a crash is never taken for a record.
  const std::string draft = target.parent_path() / fmt::format(".kitools-{}.tmp", ::getpid());
  ::unlink(draft.c_str());
  const File file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), path);
  if (file.descriptor() < 0) throw systemError("write", path);
  try {
    text([&](std::string_view piece) { writeAll(file.descriptor(), piece, path); });
    // Only root may give a file away, and others may still keep its group.
    if (exists && ::fchown(file.descriptor(), old.st_uid, old.st_gid) != 0)
      std::ignore = ::fchown(file.descriptor(), static_cast<uid_t>(-1), old.st_gid);
    if ((exists && ::fchmod(file.descriptor(), old.st_mode & 07777U) != 0) ||
        ::fsync(file.descriptor()) != 0 || ::rename(draft.c_str(), target.c_str()) != 0) {
      throw systemError("write", path);
    }
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

void appendToFile(const std::string& path, std::string_view bytes, std::string_view action) {
  const File file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666), path);
  if (file.descriptor() < 0) throw systemError(action, path);
  writeAll(file.descriptor(), bytes, path);
}

std::optional<std::string> environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return {};
  return value;
}

}  // namespace ki
