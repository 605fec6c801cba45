#include "rerun/audit/reference.h"

#include <fmt/format.h>

#include "rerun/job/tensor_data.h"
#include "rerun/runners/runner.h"

namespace ki {
namespace {

Session openReference(const Job& job, Supervisor& supervisor, bool withoutTf32) {
  Program program{
      .launch = {.kind = Launch::Kind::pythonWorker, .role = "the reference", .variables = job.variables},
      // A torch for the CPU can still say what a CUDA kernel should give.
      .start = {.mayUseHost = true, .withoutTf32 = withoutTf32}};
  program.code = {"reference", program.launch.workplace->lay("problem", *job.reference.code), "Model"};
  program.problem = {job.form, program.code.path, job.operands};
  Session session = supervisor.open(program);
  if (const auto obstacle = job.form == kWorkloadForm ? argumentObstacle(job.operands) : std::nullopt)
    session.fail(Outcome::because(Reason::referenceFailed, "the reference cannot be called: " + *obstacle));
  return session;
}

WatchedCall watchCall(Session& session, const BlockView& view, const std::shared_ptr<const File>& file) {
  WatchedCall call{capture(session, Side::inputs, session.look(), view)};
  session.call({.keeps = true});
  const Holdings after = session.look();
  call.outputs = capture(session, Side::outputs, after, view, file);
  call.changedInputs = namesOfChanged(call.inputs, capture(session, Side::inputs, after, view));
  return call;
}

Expected<ReferenceRun> endRun(Session& session, std::vector<WatchedCall> calls) {
  session.blameReference();
  if (session.failure()) return tl::unexpected(*session.failure());
  return ReferenceRun{session.loaded(), std::move(calls), !session.started().uuid.empty()};
}

}  // namespace

Expected<ReferenceRun> runReference(const Job& job, Supervisor& supervisor, const std::vector<Check>& checks,
                                    bool withoutTf32) {
  Session session = openReference(job, supervisor, withoutTf32);
  // A model that draws its weights at its first call must do so as the solution did.
  session.call({});
  const auto file = newCaptureFile();
  std::vector<WatchedCall> calls;
  for (const Check& check : checks) {
    session.draw({.seed = check.seed});
    WatchedCall& call = calls.emplace_back(watchCall(session, check.view, file));
    // Drawing again also shows a get_inputs() that no seed fixes.
    if (!call.changedInputs.empty() || check.seed == 0) session.draw({.seed = check.seed});
    session.call({.keeps = true, .seed = check.seed + 1});
    const Holdings again = session.look();
    if (!std::ranges::equal(call.outputs, capture(session, Side::outputs, again, check.view), areAlike))
      call.again = capture(session, Side::outputs, again, check.view, file);
  }
  return endRun(session, std::move(calls));
}

Expected<ReferenceRun> tryReference(const Job& job, Supervisor& supervisor) {
  Session session = openReference(job, supervisor, false);
  return endRun(session, {watchCall(session, {}, nullptr)});
}

std::optional<std::string> outputObstacle(const std::vector<WatchedCall>& calls) {
  for (const WatchedCall& call : calls) {
    if (call.outputs.empty()) return "the reference returns no tensor";
    for (const Capture& output : call.outputs) {
      if (!output.opaque.empty())
        return fmt::format("the reference returns a {}, which is no plain tensor", output.opaque);
    }
  }
  return {};
}

void sizeOutputs(Job& job, Supervisor& supervisor) {
  std::vector<TensorSpec>& results = job.operands.results;
  const auto isUnsized = [](const TensorSpec& result) { return result.dtype.empty(); };
  if (!job.takesOutputs || !job.reference.code || std::ranges::none_of(results, isUnsized)) return;
  // If this fails, so will the audit's call, which then says why.
  const Expected<ReferenceRun> run = tryReference(job, supervisor);
  if (!run || run->calls[0].outputs.size() != results.size()) return;
  for (size_t index = 0; index < results.size(); ++index) {
    const TensorSpec& seen = run->calls[0].outputs[index].spec;
    if (!isUnsized(results[index]) || tensorObstacle(seen)) continue;
    results[index].dtype = seen.dtype;
    results[index].shape = seen.shape;
  }
}

}  // namespace ki
