#include "rerun/launch/child.h"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "base/strings.h"
#include "base/unicode.h"

namespace ki {
namespace {

constexpr size_t kKeptLogBytes = 1U << 20U;
constexpr uint32_t kMostAnswerBytes = 4U << 20U;

std::string endOfLog(std::string_view log) {
  constexpr size_t kLines = 12;
  constexpr size_t kBytes = 2000;
  log.remove_prefix(log.size() - std::min(log.size(), kBytes));
  while (!log.empty() && isContinuationByte(log.front())) log.remove_prefix(1);
  const std::vector<std::string_view> lines = split(trim(log), '\n');
  const auto shown = static_cast<std::ptrdiff_t>(std::min(lines.size(), kLines));
  return fmt::format("{}", fmt::join(lines.end() - shown, lines.end(), "\n"));
}

}  // namespace

Child::Child(pid_t pid, ChildPipes pipes, std::string role)
    : pid_(pid), pipes_(std::move(pipes)), role_(std::move(role)) {
  pipes_.log.writer.reset();
  pipes_.channel.writer.reset();
  ::fcntl(pipes_.log.reader.descriptor(), F_SETFL, O_NONBLOCK);
  // When one end of a pipe closes, Linux signals the owner of the other. Both close if kiverify is killed.
  for (const int one : {lifeline_.reader.descriptor(), lifeline_.writer->descriptor()}) {
    ::fcntl(one, F_SETOWN, -pid);
    ::fcntl(one, F_SETSIG, SIGKILL);
    ::fcntl(one, F_SETFL, O_ASYNC);
  }
}

Child::~Child() {
  if (ending_) return;
  ::kill(-pid_, SIGKILL);
  ::kill(pid_, SIGKILL);
  for (const pid_t target : {pid_, -pid_}) {
    while (::waitpid(target, nullptr, 0) > 0 || errno == EINTR) {
    }
  }
}

void Child::limit(Limits limits) {
  limits_ = std::move(limits);
  start_ = std::chrono::steady_clock::now();
}

bool Child::readLog() {
  std::array<char, 65536> block;
  const ssize_t count = ::read(pipes_.log.reader.descriptor(), block.data(), block.size());
  isLogOpen_ = count != 0;
  if (count > 0) log_.append(block.data(), count);
  if (log_.size() > 2 * kKeptLogBytes) log_.erase(0, log_.size() - kKeptLogBytes);
  return count > 0;
}

ProcessResult Child::end() {
  if (ending_) return *ending_;
  // The child is not yet reaped, so its group's id is still ours. It may have left that group.
  ::kill(-pid_, SIGKILL);
  ::kill(pid_, SIGKILL);
  ending_ = waitForProcess(pid_);
  while (::waitpid(-pid_, nullptr, 0) > 0 || errno == EINTR) {
  }
  // Bounded, because a descendant that left the group may write for ever. No pipe holds this much.
  for (int reads = 0; reads < 64 && readLog();) ++reads;
  return *ending_;
}

tl::unexpected<Outcome> Child::fail(std::string_view how) {
  end();
  // A job scheduler signals every process of a job, so the child may be the first to go.
  if (auto stop = limits_.stop()) return tl::unexpected(*stop);
  return failWith(Reason::workerFailed, fmt::format("{} {}", role_, how), endOfLog(log_));
}

tl::unexpected<Outcome> Child::failAtExit(std::string_view cause) {
  if (const Expected<bool> ended = await(0); !ended) return tl::unexpected(ended.error());
  const ProcessResult ending = end();
  if (!cause.empty()) return fail(fmt::format("{}: {}", ending.describe(), endOfLog(cause)));
  const bool isKilled = ending.ending == Ending::signalled && ending.code == SIGKILL;
  return fail(ending.describe() + (ending.succeeded() ? " but gave no result"
                                   : isKilled         ? ", as happens when the machine runs out of memory"
                                                      : ""));
}

Expected<bool> Child::await(short events) {
  while (!ending_) {
    if (limits_.stop() || secondsSince(start_) > limits_.seconds)
      return fail(fmt::format("ran past its time limit of {:g} s{}", limits_.seconds, limits_.origin));
    if (const auto excess = limits_.excess()) return fail(*excess);
    std::array<pollfd, 2> watched{{{events == 0 ? -1 : pipes_.channel.reader.descriptor(), events},
                                   {isLogOpen_ ? pipes_.log.reader.descriptor() : -1, POLLIN}}};
    ::poll(watched.data(), watched.size(), events == 0 ? 2 : 50);
    if (watched[1].revents != 0) readLog();
    if (watched[0].revents != 0) return true;
    siginfo_t info{};
    if (::waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0) break;
  }
  return false;
}

Expected<bool> Child::send(std::string_view bytes, std::span<const int> descriptors) {
  while (!bytes.empty()) {
    if (auto ready = await(POLLOUT); !ready || !*ready) return ready;
    iovec part{const_cast<char*>(bytes.data()), bytes.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(4 * sizeof(int))> control{};
    msghdr message{.msg_iov = &part, .msg_iovlen = 1};
    if (!descriptors.empty()) {
      message.msg_control = control.data();
      message.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
      cmsghdr* header = CMSG_FIRSTHDR(&message);
      header->cmsg_len = CMSG_LEN(descriptors.size_bytes());
      header->cmsg_level = SOL_SOCKET;
      header->cmsg_type = SCM_RIGHTS;
      std::memcpy(CMSG_DATA(header), descriptors.data(), descriptors.size_bytes());
    }
    const ssize_t count =
        ::sendmsg(pipes_.channel.reader.descriptor(), &message, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0 && errno != EAGAIN && errno != EINTR) return false;
    if (count <= 0) continue;
    bytes.remove_prefix(count);
    descriptors = {};
  }
  return true;
}

Expected<bool> Child::receive(std::string& bytes, size_t count) {
  bytes.resize(count);
  for (size_t done = 0; done < count;) {
    if (auto ready = await(POLLIN); !ready || !*ready) return ready;
    const ssize_t got = ::recv(pipes_.channel.reader.descriptor(), &bytes[done], count - done, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR)) return false;
    done += std::max<ssize_t>(got, 0);
  }
  return true;
}

Expected<std::string> Child::ask(std::string_view request, std::span<const int> descriptors) {
  auto length = static_cast<uint32_t>(request.size());
  std::string bytes(sizeof length, '\0');
  std::memcpy(bytes.data(), &length, sizeof length);  // Every CUDA host is little-endian.
  Expected<bool> isThere = send(bytes.append(request), descriptors);
  if (isThere.value_or(false)) isThere = receive(bytes, sizeof length);
  if (isThere.value_or(false)) {
    std::memcpy(&length, bytes.data(), sizeof length);
    if (length == 0 || length > kMostAnswerBytes) return fail("sent what is no answer");
    isThere = receive(bytes, length);
  }
  if (!isThere) return tl::unexpected(isThere.error());
  if (!*isThere) return failAtExit("");
  if (bytes[0] == '!') return failAtExit(std::string_view(bytes).substr(1));
  if (bytes[0] != '=') return fail("sent what is no answer");
  return std::move(bytes.erase(0, 1));
}

Expected<std::string> Child::finish() {
  if (const Expected<bool> ended = await(0); !ended) return tl::unexpected(ended.error());
  if (!end().succeeded()) return failAtExit("");
  return log_;
}

}  // namespace ki
