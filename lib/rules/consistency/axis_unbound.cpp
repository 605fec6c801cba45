#include <set>

#include "analysis/axes.h"
#include "base/wording.h"
#include "rules/context.h"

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

void checkAxisUnbound(Context& context, const Workload& workload) {
  if (!context.canCheck(workload, isSolvable(workload))) return;
  const AxisSolver& solver = context.shared<AxisSolvers>().of(*workload.operation());
  if (!solver.isSound()) return;
  for (size_t index = 0; index < workload.cases.size(); ++index) {
    const AxisValues solved = solver.solve(workload.cases[index]);
    const std::vector<std::string> unbound = unboundAxes(*workload.operation(), solver, solved);
    if (unbound.empty() || !solved.faults.empty()) continue;
    context.report(workload, axesField(workload, index),
                   fmt::format("the inputs' shapes use {}, which {} no value", listOf(unbound),
                               unbound.size() == 1 ? "has" : "have"),
                   "give a value for each such axis, or for those that it is derived from");
    break;
  }
}

}  // namespace

extern const Rule kAxisUnbound = {
    "axis-unbound",
    Severity::warning,
    "A workload leaves the size of an input open",
    R"(An axis in an input's shape is not given, constant or derivable, so nobody can tell from the axes how
much work was timed. Axes that only outputs use may stay open.)",
    "The input has the shape [batch, hidden], and the case gives only batch.",
    forEachLinted<Workload, checkAxisUnbound>};

}  // namespace ki
