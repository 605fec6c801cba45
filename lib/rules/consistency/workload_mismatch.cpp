#include <algorithm>
#include <set>

#include "analysis/axes.h"
#include "base/wording.h"
#include "model/vocabulary.h"
#include "rules/context.h"

namespace ki {

extern const Rule kOperationInconsistent;

namespace {

void reportAgainstOperation(Context& context, const Workload& workload, std::string_view field,
                            std::string message) {
  context.report(workload, field, std::move(message),
                 fmt::format("make the workload fit the operation {}, or name the one that it is for",
                             workload.operation()->name));
}

void checkTensor(Context& context, const Workload& workload, const Workload::Tensor& tensor,
                 const Operation::Argument& argument, const AxisSolver& solver, const AxisValues& solved) {
  const auto report = [&](std::string_view part, std::string_view what) {
    reportAgainstOperation(context, workload, fmt::format("/spec/tensors/{}/{}", tensor.name, part),
                           fmt::format("the tensor {} {}", tensor.name, what));
  };
  if (!dtypeFits(argument.dtype, tensor.dtype))
    report("dtype", fmt::format("is {}, but the operation takes {}", tensor.dtype, argument.dtype));
  if (tensor.shape.size() != argument.shape.size()) {
    return report("shape", fmt::format("has {}, but the operation takes {}",
                                       counted(tensor.shape.size(), "dimension"), argument.shape.size()));
  }
  for (size_t index = 0; index < tensor.shape.size(); ++index) {
    const Operation::Dimension& dimension = argument.shape[index];
    const auto size = solver.sizeOf(dimension, solved);
    if (!size || *size == tensor.shape[index]) continue;
    report(fmt::format("shape/{}", index),
           fmt::format("has the size {} in dimension {}, but {} is {}", tensor.shape[index], index,
                       dimension.axis.empty() ? "the operation's" : dimension.axis.view(), *size));
  }
}

void checkTensors(Context& context, const Workload& workload, const AxisSolver& solver,
                  const AxisValues& solved) {
  const Operation& operation = *workload.operation();
  using Named = std::pair<std::string_view, const Operation::Argument*>;
  std::vector<Named> arguments;
  for (const Operation::Argument& input : operation.inputs) arguments.emplace_back(input.name, &input);
  for (const Operation::Argument& output : operation.outputs) arguments.emplace_back(output.name, &output);
  std::ranges::stable_sort(arguments, {}, &Named::first);

  std::vector<std::string_view> given;
  for (const Workload::Tensor& tensor : workload.tensors) {
    given.push_back(tensor.name);
    const auto found = std::ranges::lower_bound(arguments, tensor.name.view(), {}, &Named::first);
    if (found != arguments.end() && tensor.name == found->first) {
      checkTensor(context, workload, tensor, *found->second, solver, solved);
    } else {
      reportAgainstOperation(context, workload, fmt::format("/spec/tensors/{}", tensor.name),
                             fmt::format("the tensor {} is no argument of the operation", tensor.name));
    }
  }
  std::sort(given.begin(), given.end());
  for (const Operation::Argument& input : operation.inputs) {
    if (input.shape.empty() || std::binary_search(given.begin(), given.end(), input.name.view())) continue;
    reportAgainstOperation(context, workload, "/spec/tensors",
                           fmt::format("the input tensor {} is missing", input.name));
  }
}

void checkWorkloadMismatch(Context& context, const Workload& workload) {
  if (!context.canCheck(workload, isSolvable(workload))) return;
  const AxisSolver& solver = context.shared<AxisSolvers>().of(*workload.operation());
  // An axis is reported in the first case that gets it wrong, and not at all if the operation is at fault.
  std::set<std::string> known;
  std::set<std::string_view> reported;
  for (size_t index = 0; index < workload.cases.size(); ++index) {
    const AxisValues solved = solver.solve(workload.cases[index]);
    if (!solved.faults.empty() && known.empty() && workload.operation()->linted &&
        context.isSelected(kOperationInconsistent)) {
      for (AxisValues::Fault& fault : solver.solve({}).faults) known.insert(std::move(fault.message));
    }
    for (const AxisValues::Fault& fault : solved.faults) {
      if (known.contains(fault.message) || !reported.insert(fault.axis).second) continue;
      reportAgainstOperation(context, workload, fmt::format("{}/{}", axesField(workload, index), fault.axis),
                             fault.message);
    }
    if (!workload.isSuite()) checkTensors(context, workload, solver, solved);
  }
}

}  // namespace

extern const Rule kWorkloadMismatch = {
    "workload-mismatch",
    Severity::error,
    "A workload does not fit its operation",
    R"(In every case, each axis must be declared (or be the name of a scalar input), lie in its range, and
agree with its constant or derived value; a derived value must not overflow or divide by zero. A WorkloadCase
must also give every input tensor and none that is no argument, each with the operation's dtype, rank and
sizes. An operation's float is any floating type.)",
    "The axis m is 8192, and the tensor declared as [m, k] has the shape [1024, 4096].",
    forEachLinted<Workload, checkWorkloadMismatch>};

}  // namespace ki
