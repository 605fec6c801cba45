#include "rerun/audit/reference.h"

#include <fmt/format.h>

#include "rerun/job/tensor_data.h"
#include "rerun/runners/runner.h"

namespace ki {

Program referenceProgram(const Job& job) {
  Program program{
      .launch = {.kind = Launch::Kind::pythonWorker, .role = "the reference", .variables = job.variables},
      // A torch for the CPU can still say what a CUDA kernel should give.
      .start = {.mayUseHost = true}};
  program.code = {"reference", program.launch.workplace->lay("problem", job.reference.withData()), "Model"};
  program.problem = {job.form, program.code.path, job.operands};
  return program;
}

std::optional<Outcome> referenceObstacle(const Job& job) {
  const auto obstacle = job.form == kWorkloadForm ? argumentObstacle(job.operands) : std::nullopt;
  if (!obstacle) return {};
  return Outcome::because(Reason::referenceFailed, "the reference cannot be called: " + *obstacle);
}

Outcome asReferences(Outcome failure) {
  if (failure.reason == Reason::workerFailed) failure.reason = Reason::referenceFailed;
  return failure;
}

Expected<ReferenceRun> tryReference(const Job& job, Supervisor& supervisor) {
  if (auto obstacle = referenceObstacle(job)) return tl::unexpected(*obstacle);
  Session session = supervisor.open(referenceProgram(job));
  WatchedCall call{capture(session, Side::inputs, session.look().inputs, {})};
  session.call({.keeps = true});
  const Holdings after = session.look();
  for (const HeldTensor& output : after.outputs) call.outputs.push_back({output});
  call.changedInputs = namesOfChanged(call.inputs, capture(session, Side::inputs, after.inputs, {}));
  if (session.failure()) return tl::unexpected(asReferences(*session.failure()));
  return ReferenceRun{session.loaded(), std::move(call), !session.started().uuid.empty()};
}

std::optional<std::string> outputObstacle(const WatchedCall& call) {
  if (call.outputs.empty()) return "the reference returns no tensor";
  for (const Capture& output : call.outputs) {
    if (!output.opaque.empty())
      return fmt::format("the reference returns a {}, which is no plain tensor", output.opaque);
  }
  return {};
}

void sizeOutputs(Job& job, Supervisor& supervisor) {
  std::vector<TensorSpec>& results = job.operands.results;
  const auto isUnsized = [](const TensorSpec& result) { return result.dtype.empty(); };
  if (!job.takesOutputs || !job.reference.code || std::ranges::none_of(results, isUnsized)) return;
  // If this fails, so will the audit's call, which then says why.
  const Expected<ReferenceRun> run = tryReference(job, supervisor);
  if (!run || run->call.outputs.size() != results.size()) return;
  for (size_t index = 0; index < results.size(); ++index) {
    const TensorSpec& seen = run->call.outputs[index].spec;
    if (!isUnsized(results[index]) || tensorObstacle(seen)) continue;
    results[index].dtype = seen.dtype;
    results[index].shape = seen.shape;
  }
}

}  // namespace ki
