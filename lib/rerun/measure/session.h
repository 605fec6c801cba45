#pragma once

#include "document/tree.h"
#include "rerun/job/workload.h"
#include "rerun/launch/launcher.h"
#include "rerun/measure/round.h"
#include "timer/kitimer.h"

namespace ki {

/// The device number of `--device cpu`.
constexpr int kHostDevice = -1;

/// Starts the device, before any code but kiverify's has run.
struct StartRequest {
  int device = 0;
  /// A PyTorch that cannot use CUDA then runs on the CPU.
  bool mayUseHost = false;
  uint64_t flushBytes = 0;
  /// Python notes each file that is opened from now on.
  bool listsFiles = false;
};

/// Says how the arguments of a call are made.
struct ProblemRequest {
  std::string_view form;
  /// The module that the form reads, if any.
  std::string path;
  Operands operands;
  /// A module's get_inputs() makes its tensors on the device, where it can, and not on the host.
  bool drawsOnDevice = true;
};

struct LoadRequest {
  /// "model", "compiled-model", "function", "extension" or "reference" in Python, and else "kernel" or
  /// "built-in".
  std::string_view kind;
  std::string path;
  std::string symbol;
  /// The nanoseconds of a built-in spin, or the bytes of a copy.
  double amount = 0;
  uint64_t flushBytes = 0;
  /// The top of its bundle, where that is not the file's own folder.
  std::string folder;
  /// As in Job.
  std::optional<bool> passesDestinations;
  /// The compiler of an extension's CUDA files.
  std::string nvcc;
};

/// Gives the coming calls their inputs.
struct DrawRequest {
  enum class Buffers : uint8_t { any, same, other };

  /// 0 stands for the values that the workload or the module itself has.
  uint64_t seed = 0;
  Buffers buffers = Buffers::any;
  /// The memory that the outputs will get is filled with NaN.
  bool poisons = false;
  /// If set, a module's inputs are not drawn again, and their floating-point values are multiplied by this.
  Figure factor;
  /// 0 for a usual draw, 1 for a wide one, and else the factor of an extreme one.
  double width = 0;
  /// Unless 0, it seeds a change of each floating-point input by up to two unit roundoffs.
  uint64_t perturbation = 0;
  /// The sizes of the outputs to poison, where the worker may not have seen them yet.
  std::vector<uint64_t> outputBytes;
};

struct CallRequest {
  kitimer_flush flush = KITIMER_NO_FLUSH;
  /// Nothing is called between the events.
  bool isEmpty = false;
  /// The outputs stay until the next draw or call.
  bool keeps = false;
  /// Unless 0, it seeds the generators first.
  uint64_t seed = 0;
};

/// A tensor that a worker holds, as its elements in a row. An output has a name if it lay in a dict.
struct HeldTensor {
  TensorSpec spec;
  uint64_t bytes = 0;
  /// The name of its type, if it is no plain tensor. Nothing else is known of it then.
  std::string opaque;
};

/// Has a task's reference make the inputs of a draw anew, and call its checker on another process's outputs.
struct CheckerRequest {
  struct Output {
    HeldTensor tensor;
    /// The start and the length of each part that the file holds. The rest is taken from the last call.
    std::vector<uint64_t> spans;
  };

  uint64_t seed = 0;
  double width = 0;
  std::string file;
  /// Without any, those of the reference's last call are checked.
  std::vector<Output> outputs;
};

enum class Side : uint8_t { inputs, outputs };

struct Holdings {
  std::vector<HeldTensor> inputs;
  std::vector<HeldTensor> outputs;
  /// The tensor beside which a guard byte was overwritten, if any.
  std::string overrun;
};

/// What a worker says of one call. Nothing but a caveat or a hint may rest on it.
struct CallTrace {
  /// What the code itself called, and the PyTorch operators that ran at any depth.
  std::vector<std::string> operators;
  std::vector<std::string> nested;
  /// A fingerprint of the model's parameters, in whatever order it has them.
  std::string weights;
};

/// The requests that a worker answers, in the order of their first use. The first failure stays: later
/// requests do nothing and give empty answers, so a caller need only check before it relies on one.
class Session {
 public:
  struct Started {
    /// Empty on the CPU.
    std::string uuid;
    Toolchain toolchain;
  };
  struct Loaded {
    /// What a reference is called with, under the names of its parameters. A scalar has a value.
    std::vector<std::pair<TensorSpec, Figure>> arguments;
    /// The reference is a `Model`, and not a function `run`.
    bool isModel = false;
  };
  struct State {
    PrecisionFlags precision;
    double graphs = 0;
  };

  Session(Launcher& launcher, const Launch& launch);

  /// Creates no context. Only the native worker answers it.
  Device describe(int device);
  const Started& start(const StartRequest& request);
  void pose(const ProblemRequest& request);
  /// Gives the tensors among the inputs. Their shapes and dtypes must stay the same.
  std::vector<TensorSpec> draw(const DrawRequest& request);
  const Loaded& load(const LoadRequest& request);
  kitimer_trial call(const CallRequest& request);
  /// From now on a Python reference has its weights and its floating-point inputs cast to this dtype.
  void cast(std::string_view dtype);
  /// Makes one more call. A native worker tells nothing.
  CallTrace trace();
  /// Waits first for this long at most for the threads that the last call started.
  Holdings look(double settleSeconds = 0);
  /// Exactly `bytes` bytes of a tensor of the last look.
  std::string read(Side side, size_t index, uint64_t start, uint64_t bytes);
  /// PyTorch can be told to return its cached memory first.
  State state(bool emptiesCache = false);
  /// Only a Python worker answers it.
  Imports imports();
  /// The checker's objection, if it has one.
  std::optional<std::string> askChecker(const CheckerRequest& request);

  const Started& started() const { return started_; }
  const Loaded& loaded() const { return loaded_; }
  const std::optional<Outcome>& failure() const { return failure_; }
  /// Ends the worker, unless it has failed already.
  void fail(Outcome outcome);
  /// Turns the worker's failure, if it has failed, into the reference's.
  void blameReference();

 private:
  std::string ask(const std::string& request);
  /// The answer lasts until the next request.
  Node askForJson(const std::string& request);

  std::unique_ptr<Worker> worker_;
  std::optional<Outcome> failure_;
  /// The workload's inputs, and the shapes and dtypes that the first draw had.
  std::vector<TensorSpec> drawn_;
  std::optional<std::vector<TensorSpec>> firstInputs_;
  Started started_;
  Loaded loaded_;
  Tree tree_;
};

}  // namespace ki
