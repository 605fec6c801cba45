#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>

#include "base/error.h"
#include "base/strings.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX has no header for it.

namespace ki {
namespace {

/// Our descriptors stay above the child's four, so that setting up one of those never overwrites another.
File liftedCopy(int descriptor) {
  const int lifted = ::fcntl(descriptor, F_DUPFD_CLOEXEC, 4);
  if (lifted < 0) throw systemError("open", "a pipe to another program");
  return {lifted, "a pipe"};
}

std::vector<std::string> environmentFor(const Subprocess& process) {
  std::vector<std::string> entries;
  for (const auto& [name, value] : ownEnvironment()) {
    if (!process.environment.contains(name)) entries.push_back(fmt::format("{}={}", name, value));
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

/// Reads both pipes to their ends.
std::array<std::string, 2> readTogether(const Pipe& first, const Pipe& second) {
  std::array<pollfd, 2> watched{{{first.reader.descriptor(), POLLIN}, {second.reader.descriptor(), POLLIN}}};
  std::array<std::string, 2> texts;
  std::array<char, 65536> block;
  while (watched[0].fd >= 0 || watched[1].fd >= 0) {
    if (::poll(watched.data(), watched.size(), -1) <= 0) continue;
    for (size_t i = 0; i < watched.size(); ++i) {
      if (watched[i].revents == 0) continue;
      const ssize_t count = ::read(watched[i].fd, block.data(), block.size());
      if (count > 0) texts[i].append(block.data(), count);
      if (count == 0 || (count < 0 && errno != EINTR)) watched[i].fd = -1;
    }
  }
  return texts;
}

}  // namespace

std::string ProcessResult::describe() const {
  if (ending == Ending::exited) return fmt::format("exited with status {}", code);
  if (ending == Ending::signalled)
    return fmt::format("was killed by signal {} ({})", code, ::strsignal(code));
  return "could not be started: " + std::generic_category().message(code);
}

Pipe Pipe::open(Kind kind) {
  std::array<int, 2> ends{};
  if ((kind == Kind::socket ? ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) : ::pipe(ends.data())) != 0)
    throw systemError("open", "a pipe to another program");
  const File reader(ends[0], "a pipe");
  const File writer(ends[1], "a pipe");
  return {liftedCopy(reader.descriptor()), liftedCopy(writer.descriptor())};
}

std::map<std::string, std::string> ownEnvironment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (const char* sign = std::strchr(*entry, '='))
      variables.emplace(std::string(*entry, sign - *entry), sign + 1);
  }
  return variables;
}

tl::expected<pid_t, ProcessResult> startProcess(const Subprocess& process, std::span<const int> descriptors) {
  std::vector<File> streams;
  std::ranges::transform(descriptors, std::back_inserter(streams), liftedCopy);
  std::vector<std::string> arguments = process.arguments;
  if (contains(arguments.at(0), "/")) arguments[0] = std::filesystem::absolute(arguments[0]);
  std::vector<std::string> environment = environmentFor(process);
  const std::vector<char*> argv = pointersTo(arguments);
  std::vector<char*> envp = pointersTo(environment);
  Pipe failure = Pipe::open();

  const pid_t child = ::fork();
  if (child < 0) throw systemError("start", arguments[0]);
  if (child == 0) {
    // Other threads may hold locks, so nothing here allocates.
    ::signal(SIGPIPE, SIG_DFL);
    bool ready = process.directory.empty() || ::chdir(process.directory.c_str()) == 0;
    for (int target = 0; target < std::ssize(streams); ++target)
      ready = ready && ::dup2(streams[target].descriptor(), target) >= 0;
    environ = envp.data();
    if (ready && (!process.inChild || process.inChild())) ::execvp(argv[0], argv.data());
    const int code = errno;
    ::_exit(::write(failure.writer->descriptor(), &code, sizeof code) < 0 ? 126 : 127);
  }
  failure.writer.reset();
  int code = 0;
  while (::read(failure.reader.descriptor(), &code, sizeof code) < 0 && errno == EINTR) {
  }
  if (code == 0) return child;
  waitForProcess(child);
  return tl::unexpected(ProcessResult{Ending::notStarted, code});
}

ProcessResult waitForProcess(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw systemError("wait for", "another program");
  }
  if (WIFSIGNALED(status)) return {Ending::signalled, WTERMSIG(status)};
  return {Ending::exited, WEXITSTATUS(status)};
}

ProcessResult runProcess(const Subprocess& process) {
  const File input = process.input.empty() ? File::open("/dev/null") : File::temporary("input");
  writeAll(input.descriptor(), process.input, "the input of another program");
  ::lseek(input.descriptor(), 0, SEEK_SET);
  Pipe out = Pipe::open();
  Pipe err = Pipe::open();
  const auto child = startProcess(
      process, std::array{input.descriptor(), out.writer->descriptor(), err.writer->descriptor()});
  if (!child) return child.error();
  out.writer.reset();
  err.writer.reset();
  auto [printed, complained] = readTogether(out, err);
  const ProcessResult ended = waitForProcess(*child);
  return {ended.ending, ended.code, std::move(printed), std::move(complained)};
}

}  // namespace ki
