#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "base/file.h"

namespace ki {

/// A program to run. No shell is involved, so every argument arrives as it is.
struct Subprocess {
  /// The first is the program: a path from our own directory, or a name to look up in its PATH.
  std::vector<std::string> arguments;
  /// All of its standard input, for runProcess().
  std::string input;
  /// Its working directory, if not ours.
  std::string directory;
  /// Changes to our environment. No value removes the variable.
  std::map<std::string, std::optional<std::string>> environment;
  /// Called in the new process before the program starts. It must not allocate. False stops the start.
  std::function<bool()> inChild;
};

enum class Ending : uint8_t { exited, signalled, notStarted };

struct ProcessResult {
  Ending ending = Ending::exited;
  /// The exit status, the signal, or the errno that kept it from starting.
  int code = 0;
  std::string out;
  std::string err;

  bool succeeded() const { return ending == Ending::exited && code == 0; }
  /// What follows the program's name in a message: "exited with status 1".
  std::string describe() const;
};

/// Two connected descriptors that no other program inherits. A socket carries bytes both ways.
struct Pipe {
  enum class Kind : uint8_t { oneWay, socket };
  static Pipe open(Kind kind = Kind::oneWay);

  File reader;
  std::optional<File> writer;
};

/// Our own environment.
std::map<std::string, std::string> ownEnvironment();

/// Starts a program whose descriptors from 0 on are `descriptors`, of which there are at most four.
tl::expected<pid_t, ProcessResult> startProcess(const Subprocess& process, std::span<const int> descriptors);
ProcessResult waitForProcess(pid_t child);

/// Runs a program to its end. Its failures are in the result; an Error means that we ran out of resources.
ProcessResult runProcess(const Subprocess& process);

}  // namespace ki
