
#include "base/wording.h"
#include "common/console.h"
#include "options.h"
#include "report/kiverify/evidence_files.h"
#include "report/kiverify/json.h"
#include "report/kiverify/text.h"
#include "rerun/plan/plan.h"
#include "rerun/record/recording.h"
#include "round_progress.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kiverify records/ --source KernelBench/            what would be run, or why not; runs no code
  kiverify records/ --source KernelBench/ --rerun    measure, and judge each run
  kiverify records/ --source KernelBench/ --rerun --device cpu --trials 2     rehearse without a GPU
  kiverify --record --project p.yaml --workload w.yaml --implementation i.yaml --protocol t.yaml \
           --catalog operation.yaml --source kernels/ --out my-record/
  kiverify --selftest

--rerun and --record run the source file with your rights: kiverify is no sandbox.

Exit status: 1 a run is not reproduced, else 3 one is inconclusive, else 4 one is refused, else 0.
2: kiverify could not do its job.)";

std::vector<Verification> makePlan(const VerifyOptions& options, size_t jobs) {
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
                  {options.paths, options.runs, options.base, options.workers.device == kHostDevice, jobs});
}

int verify(VerifyOptions& options, const CommandLine& command) {
  std::vector<Verification> runs = makePlan(options, command.jobs());
  if (!options.out.empty()) prepareOutputDirectory(options.out);
  Workers workers(options.workers);
  if (options.rerun) {
    catchInterrupts();
    for (Verification& one : runs) checkHardware(one, workers);
  }
  if (options.sample) keepSample(runs, *options.sample, options.seed);
  keepShard(runs, options.shard);

  Calibrator calibrator(workers);
  RoundProgress progress;
  const size_t ready = countOf(runs, Verdict::ready);
  size_t started = 0;
  options.measuring.onRound = [&](size_t round) { progress.show(started, ready, round); };
  for (Verification& one : runs) {
    if (options.rerun && one.isReady()) {
      ++started;
      rerun(one, workers, calibrator, options.measuring);
      progress.clear();
      if (!options.out.empty())
        keepEvidence(one, options.out, [&] { return renderEvidence(one, options.measuring.tolerance); });
    }
    if (!command.json()) writeOutput(renderVerification(one, command.palette()));
  }
  writeOutput(command.json() ? rerunJson(runs) : renderVerdictCounts(runs, command.palette()));
  return exitCodeOf(runs);
}

Verification makeRecord(const VerifyOptions& options, size_t jobs) {
  requireNoRecordIn(options.out);
  const SourceFiles sources(options.sources);
  const OrOutcome<RecordInputs> inputs = readRecordInputs(
      options.manifests, readSharedSettings("kiverify", options.settings, options.catalog), jobs);
  if (const auto* refusal = std::get_if<Outcome>(&inputs)) {
    return {.name = options.manifests.implementation, .outcome = *refusal};
  }
  prepareOutputDirectory(options.out);
  catchInterrupts();
  Workers workers(options.workers);
  const Progress progress("measuring");
  return recordRun(std::get<RecordInputs>(inputs), sources, workers, options.measuring, options.out);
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
  const Verification result = makeRecord(*options, command.jobs());
  writeOutput(command.json() ? recordingJson(result) : renderVerification(result, command.palette()));
  return exitCodeOf(result.outcome.verdict);
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kiverify", ki::run, argc, argv);
}
