#pragma once

#include "rerun/audit/capture.h"
#include "rerun/measure/supervisor.h"

namespace ki {

/// The generators have this seed in a process's first calls, where a model may draw its weights.
constexpr uint64_t kOpeningSeed = 1;

/// New inputs and a call, which the code and its reference both make.
struct Step {
  /// What a message calls it: "a wide draw".
  std::string name;
  DrawRequest draw;
  /// That of the generators during the call.
  uint64_t seed = kOpeningSeed;
  /// Without one, the outputs are not read.
  std::optional<BlockView> view;
  /// Only this many outputs are read, so that code cannot fill the disk.
  size_t mostOutputs = SIZE_MAX;
  /// A new process takes it, since the reference's ended in the step before.
  bool isFresh = false;

  bool isUsual() const { return draw.width == 0; }
  bool isExtreme() const { return draw.width != 0 && draw.width != 1; }
};

/// The calls of a process, in order.
struct Script {
  /// Calls on the problem's own inputs, which come first.
  int openingCalls = 1;
  std::vector<Step> steps;
};

/// A seed that is far from the weights', and small enough for every library's generator.
template <typename Engine>
uint64_t nextSeed(Engine& engine) {
  return (1U << 20U) + engine() % (1U << 30U);
}

/// The audit's usual draws, the first of them once more, and its wide and extreme draws.
Script auditScript(uint64_t seed);
/// The place of the draw that is repeated there.
constexpr size_t kRepeatedStep = 4;

/// Reads the outputs of a worker's last call, as far as a step asks for them.
std::vector<Capture> readOutputs(Session& session, const Step& step, const std::shared_ptr<const File>& file);

/// Takes steps in a program's process, and in a new one after each failure.
class Player {
 public:
  struct Manner {
    int openingCalls = 1;
    /// The inputs are read as well, and everything is read a second time.
    bool isWatchful = false;
    /// If set, a reference is cast to it after its opening calls.
    std::string_view dtype;
  };

  Player(Supervisor& supervisor, Program program, Manner manner)
      : supervisor_(supervisor), program_(std::move(program)), manner_(manner) {}

  Expected<WatchedCall> play(const Step& step);
  /// The process, after its opening calls.
  Session& session();
  /// Ends the process, and with it the state of its model.
  void stop() { session_.reset(); }

 private:
  Supervisor& supervisor_;
  Program program_;
  Manner manner_;
  std::optional<Session> session_;
  std::shared_ptr<const File> file_;
};

}  // namespace ki
