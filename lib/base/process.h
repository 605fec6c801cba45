#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ki {

/// The descriptor on which a child finds its channel.
constexpr int kChannelDescriptor = 3;

/// A program to run. No shell is involved, so every argument arrives as it is.
struct Subprocess {
  /// The first is the program: a path from our own directory, or a name to look up in its PATH.
  std::vector<std::string> arguments;
  /// All of its standard input.
  std::string input;
  /// Its working directory, if not ours.
  std::string directory;
  /// Changes to our environment. No value removes the variable.
  std::map<std::string, std::optional<std::string>> environment;
  double timeLimitSeconds = std::numeric_limits<double>::infinity();
  /// Asked about 20 times a second. True ends the program.
  std::function<bool()> cancelled;
  /// Only this many of the last bytes of each stream are kept.
  size_t keptBytes = std::numeric_limits<size_t>::max() / 2;
  /// Gives it a third stream, kChannelDescriptor, that stray printing cannot reach.
  bool hasChannel = false;
  /// Called in the new process before the program starts. It must not allocate.
  void (*inChild)() = nullptr;
};

enum class Ending : uint8_t { exited, signalled, timedOut, cancelled, notStarted };

struct ProcessResult {
  Ending ending = Ending::exited;
  /// The exit status, the signal, or the errno that kept it from starting.
  int code = 0;
  std::string out;
  std::string err;
  std::string channel;

  bool succeeded() const { return ending == Ending::exited && code == 0; }
  /// What follows the program's name in a message: "exited with status 1".
  std::string describe() const;
};

/// Runs a program in a process group of its own, and kills that group before returning. Its failures are in
/// the result; an Error means that we ran out of resources.
ProcessResult runProcess(const Subprocess& process);

}  // namespace ki
