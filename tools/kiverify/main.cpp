
#include "base/wording.h"
#include "common/console.h"
#include "options.h"
#include "report/kiverify/evidence_files.h"
#include "report/kiverify/json.h"
#include "report/kiverify/text.h"
#include "rerun/plan/plan.h"
#include "rerun/record/folder.h"
#include "rerun/record/recording.h"
#include "rerun/record/solution_plan.h"
#include "rerun/verify/rerun.h"
#include "rerun/verify/schedule.h"
#include "round_progress.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kiverify records/ --source KernelBench/            what would be run, or why not; runs no code
  kiverify records/ --source KernelBench/ --rerun    measure, and judge each run
  kiverify records/ --source KernelBench/ --rerun --device cpu --trials 2     rehearse without a GPU
  kiverify records/ --source KernelBench/ --rerun --due 20 --out records/reruns/     a night's share
  kiverify --record --solution mine.py --problem softmax.py --out my-record/     audit, time and record
  kiverify --record --solution mine.py::rmsnorm --workload w.yaml --catalog operation.yaml \
           --source kernels/ --out my-record/
  kiverify --selftest

--rerun and --record run the source file with your rights: kiverify is no sandbox.

Exit status: 1 a run or Comparison is not reproduced, or the audit of --record failed; else 3 one is
inconclusive, else 4 one is refused, else 0. 2: kiverify could not do its job.)";

Verifications makePlan(const VerifyOptions& options, size_t jobs) {
  Discovery files = discover(options.paths);
  const SharedSettings settings = readSharedSettings("kiverify", options.settings, options.catalog);
  const Progress progress("checking");
  const SourceFiles sources(options.sources);
  const CheckedRecords records(std::move(files), settings, jobs, options.sources);
  warnOfFaultyCatalog("kiverify", records.faultyCatalogFiles());
  const auto retracted = std::ranges::count_if(records.catalog().all<AnyRun>(), [&](const AnyRun* run) {
    return records.isAsked(run->origin.file) && records.isRetracted(*run);
  });
  if (retracted > 0 && options.runs.empty())
    writeNotes("kiverify", {"left out " + counted(retracted, "retracted run")});
  return planRuns(records, sources,
                  {options.paths, options.runs, options.base,
                   options.workers.device == kHostDevice || options.measuring.anyGpu, jobs});
}

void keepEvidence(Verification& one, const VerifyOptions& options, Workers& workers) {
  const bool isTried = countsAsTry(one, workers, options.measuring, options.due.has_value());
  if (!isTried && one.firstRound() == nullptr) return;
  one.directory = makeEvidenceFolder(options.out, *one.run);
  EvidenceFiles files = renderEvidence(one, options.measuring.tolerance);
  if (isTried)
    addVerification(files, one, options.measuring.tolerance, std::get<Device>(workers.device()),
                    std::time(nullptr));
  writeEvidence(one.directory, files);
}

int verify(VerifyOptions& options, const CommandLine& command) {
  Verifications all = makePlan(options, command.jobs());
  if (!options.out.empty()) prepareOutputDirectory(options.out);
  Workers workers(options.workers);
  if (options.rerun) {
    catchInterrupts();
    for (Verification& one : all.runs) checkHardware(one, workers, options.measuring);
  }
  if (options.sample) keepSample(all, *options.sample, options.seed);
  if (options.due) keepDue(all, *options.due);
  keepShard(all, options.shard);

  RoundProgress progress(countOf(all.runs, Verdict::ready), options.measuring);
  const auto onRun = [&](Verification& one) {
    progress.clear();
    if (!options.out.empty()) keepEvidence(one, options, workers);
    if (!command.json()) writeOutput(renderVerification(one, command.palette()));
  };
  const auto onPair = [&](PairVerification& pair) {
    progress.clear();
    if (!options.out.empty() && !pair.timesNs.empty()) {
      pair.directory = makeEvidenceFolder(options.out, *pair.comparison);
      writeEvidence(pair.directory, renderEvidence(pair));
    }
    if (!command.json()) writeOutput(renderComparison(pair, command.palette()));
  };
  if (options.rerun) {
    rerunAll(all, workers, options.measuring, {onRun, onPair});
  } else {
    std::ranges::for_each(all.runs, onRun);
    std::ranges::for_each(all.pairs, onPair);
  }
  writeOutput(command.json() ? rerunJson(all) : renderVerdictCounts(all, command.palette()));
  return exitCodeOf(all);
}

Verifications record(VerifyOptions& options, size_t jobs) {
  const RecordRequest& request = options.recording;
  requireNoRecordIn(options.out);
  const SourceFiles sources(options.sources);
  const SharedSettings settings = readSharedSettings("kiverify", options.settings, options.catalog);
  catchInterrupts();
  Workers workers(options.workers);
  RoundProgress progress(0, options.measuring);
  progress.show("reading the problem");
  OrOutcome<RecordPlan> plan = request.solution.empty()
                                   ? planManifests(request, settings, sources, jobs)
                                   : planSolution(request, settings, sources, workers, jobs);
  if (const auto* refusal = std::get_if<Outcome>(&plan)) {
    return {.runs = {{.name = request.implementation + request.solution, .outcome = *refusal}}};
  }
  return makeRecord(std::get<RecordPlan>(std::move(plan)), workers, options.measuring, options.out);
}

SelfTest testSelf(const VerifyOptions& options) {
  catchInterrupts();
  Workers workers(options.workers);
  const Progress progress("testing");
  return runSelfTest(workers);
}

int run(int argc, const char* const* argv) {
  CommandLine command("kiverify", "Measures a record again on its own hardware, and says whether it holds.",
                      kExamples);
  std::optional<VerifyOptions> options = parseVerifyOptions(command, argc, argv);
  if (!options) return kExitFine;
  if (options->selftest) {
    const SelfTest test = testSelf(*options);
    writeOutput(command.json() ? selfTestJson(test) : renderSelfTest(test, command.palette()));
    return test.exitCode();
  }
  if (!options->record) return verify(*options, command);
  const Verifications made = record(*options, command.jobs());
  writeOutput(command.json() ? recordingJson(made) : renderRecording(made, command.palette()));
  return exitCodeOfRecording(made);
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kiverify", ki::run, argc, argv);
}
