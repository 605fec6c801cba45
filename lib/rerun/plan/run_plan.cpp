#include "rerun/plan/run_plan.h"

#include "rerun/runners/runner.h"

namespace ki {

void RunPlan::adopt(Job planned, Node environment, const SharedEnvironment& ours, const Method& method) {
  planned.timing.trials = method.trials.value_or(planned.timing.trials);
  if (method.onHost) planned.timing.flushBytes = 0;
  if (method.onHost && !method.trials) planned.timing.mostSeconds = 2;
  StatedVariables variables = weighVariables(environment["settings"]["environmentVariables"], ours,
                                             planned.code.text(), findRunner(planned.interface)->runsPython);
  planned.variables = std::move(variables.given);
  removedVariables = std::move(variables.removed);
  notes.insert(notes.begin(), planned.timing.notes.begin(), planned.timing.notes.end());
  notes.insert(notes.end(), variables.notes.begin(), variables.notes.end());
  for (std::string& why : variables.excuses) excuses.push_back({Reason::none, std::move(why)});
  job = std::move(planned);
}

}  // namespace ki
