#include <set>

#include "base/wording.h"
#include "rules/consistency/solvers.h"

namespace ki {
namespace {

std::vector<std::string> unboundAxes(const Operation& operation, const AxisSolver& solver,
                                     const AxisValues& solved) {
  std::set<std::string_view> unbound;
  for (const Operation::Argument& input : operation.inputs) {
    for (const Operation::Dimension& dimension : input.shape) {
      if (!solver.sizeOf(dimension, solved) && solver.find(dimension.axis)) unbound.insert(dimension.axis);
    }
  }
  return {unbound.begin(), unbound.end()};
}

void checkAxisUnbound(Context& context) {
  for (const Workload* workload : context.linted<Workload>()) {
    if (!context.canCheck(isSolvable(*workload))) continue;
    const AxisSolver& solver = context.shared<Solvers>().of(*workload->operation());
    if (!solver.isSound()) continue;
    for (size_t index = 0; index < workload->cases.size(); ++index) {
      const AxisValues solved = solver.solve(workload->cases[index]);
      const std::vector<std::string> unbound = unboundAxes(*workload->operation(), solver, solved);
      if (unbound.empty() || !solved.faults.empty()) continue;
      context.report(*workload, axesField(*workload, index),
                     fmt::format("the inputs' shapes use {}, which {} no value", listOf(unbound),
                                 unbound.size() == 1 ? "has" : "have"),
                     "give a value for each such axis, or for those that it is derived from");
      break;
    }
  }
}

}  // namespace

extern const Rule kAxisUnbound = {
    "axis-unbound",
    Severity::warning,
    "A workload leaves the size of an input open",
    "An axis in an input's shape is not given, constant or derivable, so nobody can tell from the axes how "
    "much work was timed. Axes that only outputs use may stay open.",
    "The input has the shape [batch, hidden], and the case gives only batch.",
    checkAxisUnbound};

}  // namespace ki
