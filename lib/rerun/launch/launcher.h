#pragma once

#include <memory>

#include "rerun/launch/workplace.h"
#include "rerun/verdict/outcome.h"

namespace ki {

/// How processes are confined. Every process of the machine shares /dev/shm, so it opens only if CUDA needs
/// it.
enum class Confinement : uint8_t { full, withSharedMemory, none };

/// A process to start, with its files, its variables and its limits.
struct Launch {
  /// A `tool`, such as a compiler, takes no requests.
  enum class Kind : uint8_t { nativeWorker, pythonWorker, tool };

  Kind kind = Kind::nativeWorker;
  /// What a message calls it.
  std::string role = "the worker";
  std::shared_ptr<Workplace> workplace = std::make_shared<Workplace>();
  /// On top of the variables that every process gets.
  Variables variables;
  /// A tool's. It runs in the scratch folder.
  std::vector<std::string> command;
  /// It heeds neither the budget nor an interrupt, and has half a minute at most.
  bool isOwed = false;
  /// A file that runs where its author has it, so that its neighbours can be found.
  std::string codeInPlace;
};

/// A running process. It and all that it started end with this object, or at its first failure.
class Worker {
 public:
  virtual ~Worker() = default;
  /// Sends one request, and waits for the answer.
  virtual Expected<std::string> ask(std::string_view request) = 0;
  /// Waits for a tool to end, and gives what it printed.
  virtual Expected<std::string> finish() = 0;
};

/// Starts the processes that touch the device or a record's code. This process never does either, so no crash
/// or hang of theirs can lose a result. A fault of the machine is an Error, and never an outcome.
class Launcher {
 public:
  virtual ~Launcher() = default;
  virtual Expected<std::unique_ptr<Worker>> start(const Launch& launch) = 0;

  /// That of the processes that start from now on.
  Confinement confinement = Confinement::none;
};

}  // namespace ki
