#pragma once

#include <deque>

#include "rerun/audit/accuracy.h"
#include "rerun/audit/reference.h"
#include "rerun/audit/result.h"

namespace ki {

/// What the audit learnt of a problem from its reference.
struct Yardstick {
  struct Output {
    uint64_t bytes = 0;
    /// On a usual draw.
    double scale = 0;
    /// The workload's, unless that is too loose.
    Tolerance tolerance;
  };

  Job job;
  Program reference;
  std::vector<Output> outputs;
  /// A call's result may depend on the calls before it.
  bool hasMemory = false;
  /// The code matches the reference only as a distribution.
  bool isRandom = false;
  /// A task's checker can judge some blocks of the code's outputs, set among the reference's own.
  bool checksBlocks = true;
};

/// The outputs of each step of a script, where they were read.
using StepOutputs = std::map<size_t, std::vector<Capture>>;
/// Steps that are judged as if their outputs were one.
using StepGroup = std::vector<size_t>;

/// How one output of the code fared in a group of steps.
struct OutputFinding {
  size_t output = 0;
  OutputDifference first;
  /// Set where the first test failed, and the second could be tried.
  std::optional<AccuracyTest> second;

  bool passes() const { return second ? second->passes() : !first.fault(); }
};

/// Holds outputs of the code to the reference's, and runs the reference again where the first test fails.
class OutputJudge {
 public:
  /// `expected` are the reference's outputs, and all must outlive this.
  OutputJudge(const Yardstick& yardstick, Supervisor& supervisor, const Script& script,
              const StepOutputs& expected)
      : yardstick_(yardstick), supervisor_(supervisor), script_(script), expected_(expected) {}

  /// The first test of each output. `found` has the reference's shapes and dtypes.
  std::vector<OutputFinding> compare(const StepOutputs& found, const StepGroup& group) const;
  /// Gives the second test to the outputs that need it. Its results last as long as this judge.
  Expected<void> retry(const StepOutputs& found, const StepGroup& group,
                       std::vector<OutputFinding>& findings);
  /// The reference's outputs under other seeds, if they fail the first test.
  Expected<std::optional<StepOutputs>> findRandomness(const StepGroup& group);
  /// "on a wide draw, the output differs in …".
  std::string describe(const OutputFinding& finding) const;

  /// What the second test had to do without.
  std::vector<std::string> notes;

 private:
  /// The reference's outputs in some steps, each changed by `vary`, with the weights cast to `dtype` if that
  /// is set. It has no outputs if the reference fails, or gives other shapes.
  Expected<StepOutputs> replay(const StepGroup& group, std::string_view dtype,
                               const std::function<void(Step&)>& vary);
  Expected<const StepOutputs*> exactOutputs(const StepGroup& group);

  const Yardstick& yardstick_;
  Supervisor& supervisor_;
  const Script& script_;
  const StepOutputs& expected_;
  /// One process at a time, since each may fill the device.
  std::optional<Player> player_;
  std::string_view playersDtype_;
  std::optional<bool> isRandom_;
  std::vector<std::string_view> dtypes_{"fp64", "fp32"};
  std::deque<StepOutputs> exact_;
};

OutputSeries seriesOf(const StepOutputs& outputs, const StepGroup& group, size_t output);

}  // namespace ki
