#pragma once

#include <chrono>

#include "base/process.h"
#include "rerun/verdict/outcome.h"

namespace ki {

inline double secondsSince(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// A child gets the writers, as its standard error and its descriptor 3.
struct ChildPipes {
  Pipe log = Pipe::open();
  Pipe channel = Pipe::open(Pipe::Kind::socket);
};

/// A child of ours that leads a process group. The group ends with this object, even if kiverify is killed.
///
/// A message on the channel is its length in four bytes, the lowest first, and then its bytes. An answer
/// starts with "=", or with "!" if the rest says why the child is about to exit.
class Child {
 public:
  struct Limits {
    double seconds = 0;
    /// It follows the seconds in a message.
    std::string_view origin;
    /// Gives an outcome once all measuring must stop.
    std::function<std::optional<Outcome>()> stop = [] { return std::nullopt; };
    /// Says how the child has taken too much of the machine, if it has.
    std::function<std::optional<std::string>()> excess = [] { return std::nullopt; };
  };

  Child(pid_t pid, ChildPipes pipes, std::string role);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// The time counts from now.
  void limit(Limits limits);
  /// After a failure the child has ended. It gets copies of `descriptors`, which are four at most.
  Expected<std::string> ask(std::string_view request, std::span<const int> descriptors = {});
  /// Waits for the child's end, and gives its log if it succeeded.
  Expected<std::string> finish();

 private:
  /// Collects the log until the channel has one of these events, which gives true, or the child has ended.
  Expected<bool> await(short events);
  /// False if the child has ended, or has closed its channel.
  Expected<bool> send(std::string_view bytes, std::span<const int> descriptors);
  Expected<bool> receive(std::string& bytes, size_t count);
  bool readLog();
  ProcessResult end();
  tl::unexpected<Outcome> fail(std::string_view how);
  tl::unexpected<Outcome> failAtExit(std::string_view cause);

  pid_t pid_;
  ChildPipes pipes_;
  Pipe lifeline_ = Pipe::open();
  std::string role_;
  Limits limits_;
  std::chrono::steady_clock::time_point start_;
  std::string log_;
  bool isLogOpen_ = true;
  std::optional<ProcessResult> ending_;
};

}  // namespace ki
