#include "rerun/audit/reference.h"

#include <fmt/format.h>
#include "rerun/measure/tensor_data.h"
#include "rerun/runners/runner.h"

namespace ki {

OrOutcome<ReferenceRun> runReference(const Job& job, Workers& workers, const std::vector<Check>& checks,
                                     const std::string& folder, bool withoutTf32) {
  if (job.inputsFrom == InputSource::workload) {
    if (const auto obstacle = argumentObstacle(job))
      return Outcome::because(Reason::referenceFailed, "the reference cannot be called: " + *obstacle);
  }
  const ScratchDirectory scratch;
  Tree tree;
  OrOutcome<Node> answer = workers.ask({.task = "reference",
                                        .code = scratch.write("reference.py", job.reference.bytes),
                                        .audit = encodeChecks(checks, folder),
                                        .withoutTf32 = withoutTf32,
                                        .job = job,
                                        .command = workers.pythonCommand()},
                                       tree);
  if (auto* failure = std::get_if<Outcome>(&answer)) {
    if (failure->reason != Reason::workerFailed) return *failure;
    return Outcome::because(Reason::referenceFailed, failure->message, failure->log);
  }
  const Node reply = std::get<Node>(answer);
  ReferenceRun run{.calls = readWatchedCalls(reply["calls"]),
                   .isModel = reply["isModel"].isTrue(),
                   .onGpu = reply["onGpu"].isTrue()};
  if (run.calls.size() != checks.size())
    return Outcome::because(Reason::referenceFailed, "the reference's worker left out a call");
  for (const Node argument : reply["arguments"].items()) {
    run.arguments.emplace_back(readTensorSpec(argument["name"].text(), argument), argument["value"].figure());
  }
  return run;
}

OrOutcome<ReferenceRun> tryReference(const Job& job, Workers& workers) {
  return runReference(job, workers, {Check()}, "");
}

std::optional<std::string> findUnfitOutputs(const std::vector<WatchedCall>& calls) {
  for (const WatchedCall& call : calls) {
    if (call.outputs.empty()) return "the reference returns no tensor";
    for (const SeenOutput& output : call.outputs) {
      if (!output.opaque.empty())
        return fmt::format("the reference returns a {}, which is no plain tensor", output.opaque);
    }
  }
  return {};
}

void sizeOutputs(Job& job, Workers& workers) {
  const auto isUnsized = [](const TensorSpec& result) { return result.dtype.empty(); };
  if (!job.takesOutputs || job.reference.path.empty() || std::ranges::none_of(job.results, isUnsized)) return;
  // If this fails, so will the audit's call, which then says why.
  const OrOutcome<ReferenceRun> tried = tryReference(job, workers);
  const auto* run = std::get_if<ReferenceRun>(&tried);
  if (run == nullptr || run->calls[0].outputs.size() != job.results.size()) return;
  for (size_t index = 0; index < job.results.size(); ++index) {
    const TensorSpec& seen = run->calls[0].outputs[index].tensor;
    if (!isUnsized(job.results[index]) || tensorObstacle(seen)) continue;
    job.results[index].dtype = seen.dtype;
    job.results[index].shape = seen.shape;
  }
}

}  // namespace ki
