#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX has no header for it.

namespace ki {
namespace {

/// Our descriptors stay above the child's, so that setting up one of those never overwrites another.
File liftDescriptor(int descriptor) {
  const File original(descriptor, "a pipe");
  const int lifted = descriptor < 0 ? -1 : ::fcntl(descriptor, F_DUPFD_CLOEXEC, kChannelDescriptor + 1);
  if (lifted < 0) throw systemError("open", "a pipe to another program");
  return {lifted, "a pipe"};
}

struct ChildPipe {
  explicit ChildPipe(std::array<int, 2> ends = makeEnds())
      : reader(liftDescriptor(ends[0])), writer(liftDescriptor(ends[1])) {}

  static std::array<int, 2> makeEnds() {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw systemError("open", "a pipe to another program");
    return ends;
  }

  File reader;
  std::optional<File> writer;
};

/// Standard output, standard error, the channel, and the errno of a failed start.
using ChildPipes = std::array<ChildPipe, 4>;

std::vector<std::string> environmentFor(const Subprocess& process) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string name(*entry, std::strcspn(*entry, "="));
    if (!process.environment.contains(name)) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : process.environment) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::transform(strings.begin(), strings.end(), pointers.begin(), [](auto& text) { return text.data(); });
  return pointers;
}

pid_t startChild(const Subprocess& process, const ChildPipes& pipes) {
  const File input = liftDescriptor(
      ::dup((process.input.empty() ? File::open("/dev/null") : File::temporary("input")).descriptor()));
  writeAll(input.descriptor(), process.input, "the input of another program");
  ::lseek(input.descriptor(), 0, SEEK_SET);
  std::vector<std::string> arguments = process.arguments;
  if (contains(arguments.at(0), "/")) arguments[0] = std::filesystem::absolute(arguments[0]);
  std::vector<std::string> environment = environmentFor(process);
  const std::vector<char*> argv = pointersTo(arguments);
  std::vector<char*> envp = pointersTo(environment);

  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child < 0) throw systemError("start", arguments[0]);
  if (child > 0) {
    ::setpgid(child, child);  // Both sides do it, so the group exists whichever runs first.
    return child;
  }
  // Other threads may hold locks, so nothing below allocates.
  ::setpgid(0, 0);
  if (process.inChild != nullptr) process.inChild();
  ::signal(SIGPIPE, SIG_DFL);
  bool ready = ::getppid() == parent && ::dup2(input.descriptor(), STDIN_FILENO) >= 0;
  for (int target = STDOUT_FILENO; target <= (process.hasChannel ? kChannelDescriptor : STDERR_FILENO);
       ++target) {
    ready = ready && ::dup2(pipes[target - 1].writer->descriptor(), target) >= 0;
  }
  if (ready && (process.directory.empty() || ::chdir(process.directory.c_str()) == 0)) {
    environ = envp.data();
    ::execvp(argv[0], argv.data());
  }
  const int code = errno;
  ::_exit(::write(pipes.back().writer->descriptor(), &code, sizeof code) < 0 ? 126 : 127);
}

/// Collects what a child writes.
class ChildOutput {
 public:
  ChildOutput(const ChildPipes& pipes, size_t keptBytes) : keptBytes_(std::max(keptBytes, sizeof(int))) {
    for (size_t i = 0; i < pipes.size(); ++i) watched_[i] = {pipes[i].reader.descriptor(), POLLIN, 0};
  }

  /// Waits for output, and says whether any stream had news.
  bool read(int milliseconds) {
    if (::poll(watched_.data(), watched_.size(), milliseconds) <= 0) return false;
    std::array<char, 65536> block;
    for (size_t i = 0; i < watched_.size(); ++i) {
      if (watched_[i].revents == 0) continue;
      const ssize_t count = ::read(watched_[i].fd, block.data(), block.size());
      if (count > 0) texts_[i].append(block.data(), count);
      if (count == 0 || (count < 0 && errno != EINTR)) watched_[i].fd = -1;
      if (texts_[i].size() / 2 > keptBytes_) texts_[i] = take(i);
    }
    return true;
  }

  bool closed() const {
    return std::all_of(watched_.begin(), watched_.end(), [](const pollfd& entry) { return entry.fd < 0; });
  }

  std::string take(size_t stream) {
    std::string& text = texts_[stream];
    text.erase(0, text.size() - std::min(text.size(), keptBytes_));
    return std::move(text);
  }

 private:
  size_t keptBytes_;
  std::array<pollfd, 4> watched_{};
  std::array<std::string, 4> texts_;
};

/// Returns once the child has ended or must end. It is not reaped, so its group's id stays ours.
Ending watchChild(pid_t child, const Subprocess& process, ChildOutput& output) {
  const auto start = std::chrono::steady_clock::now();
  while (true) {
    siginfo_t info{};
    if (::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0) {
      return Ending::exited;
    }
    if (process.cancelled && process.cancelled()) return Ending::cancelled;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (elapsed.count() > process.timeLimitSeconds) return Ending::timedOut;
    output.read(output.closed() ? 1 : 50);
  }
}

int killAndReap(pid_t child) {
  ::kill(-child, SIGKILL);
  ::kill(child, SIGKILL);  // It may have left its group.
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw systemError("wait for", "another program");
  }
  return status;
}

}  // namespace

std::string ProcessResult::describe() const {
  switch (ending) {
    case Ending::exited:
      return fmt::format("exited with status {}", code);
    case Ending::signalled:
      return fmt::format("was killed by signal {} ({})", code, ::strsignal(code));
    case Ending::timedOut:
      return "ran past its time limit";
    case Ending::cancelled:
      return "was interrupted";
    case Ending::notStarted:
      break;
  }
  return "could not be started: " + std::generic_category().message(code);
}

ProcessResult runProcess(const Subprocess& process) {
  ::signal(SIGCHLD, SIG_DFL);  // If our own parent left it ignored, exit statuses would be lost.
  ChildPipes pipes{ChildPipe(), ChildPipe(), ChildPipe(), ChildPipe()};
  const pid_t child = startChild(process, pipes);
  for (ChildPipe& pipe : pipes) pipe.writer.reset();

  ChildOutput output(pipes, process.keptBytes);
  ProcessResult result;
  try {
    result.ending = watchChild(child, process, output);
  } catch (...) {
    killAndReap(child);
    throw;
  }
  const int status = killAndReap(child);
  // Bounded, because a descendant that left the group may write for ever. No pipe holds this much.
  for (int reads = 0; reads < 1024 && output.read(0);) ++reads;

  result.out = output.take(0);
  result.err = output.take(1);
  result.channel = output.take(2);
  if (const std::string failure = output.take(3); failure.size() == sizeof result.code) {
    result.ending = Ending::notStarted;
    std::memcpy(&result.code, failure.data(), sizeof result.code);
  } else if (result.ending == Ending::exited) {
    result.ending = WIFSIGNALED(status) ? Ending::signalled : Ending::exited;
    result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  }
  return result;
}

}  // namespace ki
