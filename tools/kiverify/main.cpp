
#include <sys/utsname.h>

#include <csignal>

#include "base/shell.h"
#include "base/wording.h"
#include "common/console.h"
#include "options.h"
#include "report/kiverify/evidence_files.h"
#include "report/kiverify/json.h"
#include "report/kiverify/privacy.h"
#include "report/kiverify/text.h"
#include "rerun/record/recording.h"
#include "round_progress.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kiverify --check --solution mine.py --problem softmax.py     is it right? needs no GPU
  kiverify records/ --source KernelBench/            what would be run, or why not; runs no code
  kiverify records/ --source KernelBench/ --rerun    measure, and judge each run
  kiverify records/ --source KernelBench/ --rerun --device cpu --trials 2     rehearse without a GPU
  kiverify records/ --source KernelBench/ --rerun --due 20 --out records/reruns/     a night's share
  kiverify --record --solution mine.py --problem softmax.py --out my-record/     audit, time and record
  kiverify --record --solution mine.py::rmsnorm --workload w.yaml --catalog operation.yaml \
           --source kernels/ --out my-record/
  kiverify --selftest

Exit status: 1 a run or Comparison is not reproduced, or the audit of --check or --record failed; else 3 one
is inconclusive, else 4 one is refused, else 0. 2: kiverify could not do its job.)";

volatile std::sig_atomic_t wasInterrupted = 0;

/// From now on Ctrl-C, SIGTERM and SIGHUP end the measuring and keep its results. A second one kills.
void catchInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { wasInterrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    ::sigaction(number, nullptr, &before);
    if (number != SIGHUP || before.sa_handler != SIG_IGN)
      ::sigaction(number, &action, nullptr);  // For nohup.
  }
}

class Kiverify {
 public:
  Kiverify(const VerifyOptions& options, const CommandLine& command)
      : options_(options),
        command_(command),
        environment_(ownEnvironment(), options.variables, options.method.onHost) {
    utsname system{};
    ::uname(&system);
    const WorkingDirectory here = workingDirectory();
    privacy_ = {{here, here.path, options.sources}, options.sources, system.nodename};
    for (const char* name : {"TMPDIR", "HOME"})
      privacy_.folders.push_back(environmentVariable(name).value_or(""));
  }

  int testSelf() {
    const SelfTest test = [&] {
      const Progress progress("testing");
      return runSelfTest(startSupervisor(), environment_);
    }();
    writeOutput(command_.json() ? selfTestJson(test) : renderSelfTest(test, command_.palette()));
    return test.exitCode();
  }

  /// `typed` is the command, as a shell would take it.
  int check(std::string_view typed) {
    const SourceFiles sources(options_.sources);
    const SharedSettings settings = readSharedSettings("kiverify", options_.settings, options_.catalog);
    RoundProgress progress(0);
    progress.show("reading the problem");
    Supervisor& supervisor = startSupervisor();
    const Results checked =
        checkSolution(options_.recording, {settings, sources, environment_, options_.method, command_.jobs()},
                      supervisor, progress.listener());
    progress.clear();
    writeOutput(command_.json() ? rerunJson(published(checked))
                                : renderCheck(checked, typed, command_.palette()));
    return checked.exitCode();
  }

  int record() {
    const SourceFiles sources(options_.sources);
    const SharedSettings settings = readSharedSettings("kiverify", options_.settings, options_.catalog);
    RoundProgress progress(0);
    progress.show("reading the problem");
    const Results made = makeRecord(options_.recording, options_.out,
                                    {settings, sources, environment_, options_.method, command_.jobs()},
                                    startSupervisor(), progress.listener());
    progress.clear();
    writeOutput(command_.json() ? recordingJson(published(made)) : renderRecording(made, command_.palette()));
    return exitCodeOfRecording(made);
  }

  int verify() {
    Plan plan = makePlan();
    if (!options_.out.empty()) store_.emplace(options_.out, options_.key);
    if (options_.rerun) startSupervisor();
    if (options_.rerun && !supervisor_->onHost()) fitToCard(plan, supervisor_->device(), options_.method);
    writeNotes("kiverify", options_.selection.applyTo(plan));
    if (options_.rerun) {
      measure(plan);
    } else {
      for (const RunPlan& run : plan.runs)
        report(RunResult{run, {}, {.outcome = run.outcome, .notes = run.notes}});
      for (const PairPlan& pair : plan.pairs) report(PairResult{pair, {}, {{.outcome = pair.outcome}}});
    }
    if (trouble_ && results_.runs.empty() && results_.pairs.empty()) std::rethrow_exception(trouble_);
    writeOutput(command_.json() ? rerunJson(published(results_))
                                : renderVerdictCounts(results_, command_.palette()));
    if (store_) store_->sign();
    if (trouble_) std::rethrow_exception(trouble_);
    return results_.exitCode();
  }

 private:
  Supervisor& startSupervisor() {
    catchInterrupts();
    LaunchSettings settings = options_.launching;
    settings.variables = environment_.shared;
    settings.isInterrupted = [] { return wasInterrupted != 0; };
    SupervisorSettings supervising = options_.supervising;
    supervisor_.emplace(launcher_.emplace(settings), supervising);
    if (supervisor_->onHost()) return *supervisor_;
    if (supervisor_->device()) {
      privacy_.uuid = supervisor_->device()->uuid;
    } else if (supervising.mayUseHost) {
      supervising.device = kHostDevice;
      supervisor_.emplace(*launcher_, supervising);
    }
    return *supervisor_;
  }

  Plan makePlan() const {
    Discovery files = discover(options_.request.paths);
    const SharedSettings settings = readSharedSettings("kiverify", options_.settings, options_.catalog);
    const Progress progress("checking");
    const SourceFiles sources(options_.sources);
    const CheckedRecords records(std::move(files), settings, command_.jobs(), options_.sources);
    warnOfFaultyCatalog("kiverify", records.faultyCatalogFiles());
    const auto retracted = std::ranges::count_if(records.catalog().all<AnyRun>(), [&](const AnyRun* run) {
      return records.isAsked(run->origin.file) && records.isRetracted(*run);
    });
    if (retracted > 0 && options_.request.runs.empty())
      writeNotes("kiverify", {"left out " + counted(retracted, "retracted run")});
    return planRuns(records, {settings, sources, environment_, options_.method, command_.jobs()},
                    options_.request);
  }

  /// No worker is left when it returns.
  void measure(const Plan& plan) {
    RoundProgress progress(std::ranges::count_if(plan.runs, &RunPlan::isReady));
    const auto finish = [&](auto result) {
      progress.clear();
      if (store_) putOffTrouble([&] { keep(result); });
      report(std::move(result));
    };
    const Listener listener{[&](size_t round) { progress.showRound(round); }, finish, finish};
    putOffTrouble([&] { Pipeline(*supervisor_, options_.method, listener).measure(plan); });
    supervisor_.reset();
    launcher_.reset();
  }

  /// What has been measured is printed before a fault of the machine ends the command.
  void putOffTrouble(const std::function<void()>& work) try { work(); } catch (const std::runtime_error&) {
    if (!trouble_) trouble_ = std::current_exception();
  }

  void keep(RunResult& result) {
    const bool isTried = countsAsTry(result, options_.method, options_.selection.due.has_value());
    if (!isTried && result.measured.firstRound() == nullptr) return;
    RunResult shown = privacy_.of(result);
    result.directory = store_->keep(*result.plan.run, [&](const std::string& folder) {
      shown.directory = privacy_.names.of(folder);
      return renderEvidence(shown, options_.method.tolerance, isTried ? &*supervisor_->device() : nullptr);
    });
  }

  void keep(PairResult& result) {
    // A Comparison's evidence is not to stand without that of its runs.
    if (result.judgement.timesNs.empty() || trouble_) return;
    PairResult shown = privacy_.of(result);
    result.directory = store_->keep(*result.plan.comparison, [&](const std::string& folder) {
      shown.directory = privacy_.names.of(folder);
      return renderEvidence(shown);
    });
  }

  void report(RunResult result) {
    if (!command_.json()) writeOutput(renderRun(result, command_.palette()));
    results_.runs.push_back(std::move(result));
  }

  void report(PairResult result) {
    if (!command_.json()) writeOutput(renderComparison(result, command_.palette()));
    results_.pairs.push_back(std::move(result));
  }

  Results published(Results results) const {
    for (RunResult& run : results.runs) run = privacy_.of(std::move(run));
    for (PairResult& pair : results.pairs) pair = privacy_.of(std::move(pair));
    return results;
  }

  const VerifyOptions& options_;
  const CommandLine& command_;
  SharedEnvironment environment_;
  Privacy privacy_;
  std::optional<ProcessLauncher> launcher_;
  std::optional<Supervisor> supervisor_;
  std::optional<EvidenceStore> store_;
  Results results_;
  std::exception_ptr trouble_;
};

/// The command without its --seed.
std::string commandToRepeat(std::span<const char* const> arguments) {
  std::string command = "kiverify";
  for (size_t index = 1; index < arguments.size(); ++index) {
    const std::string_view argument = arguments[index];
    if (argument == "--seed") ++index;
    if (argument.starts_with("--seed")) continue;
    const size_t dashes = std::min(argument.find_first_not_of('-'), argument.size());
    const size_t equals = dashes > 0 ? argument.find('=') : std::string_view::npos;
    command += fmt::format(" {}{}", argument.substr(0, dashes),
                           shellWord(argument.substr(0, equals).substr(dashes)));
    if (equals != std::string_view::npos) command += "=" + shellWord(argument.substr(equals + 1));
  }
  return command;
}

int run(int argc, const char* const* argv) {
  CommandLine command("kiverify", "Measures a record again on its own hardware, and says whether it holds.",
                      kExamples);
  const std::optional<VerifyOptions> options = parseVerifyOptions(command, argc, argv);
  if (!options) return kExitFine;
  Kiverify kiverify(*options, command);
  if (options->check) return kiverify.check(commandToRepeat({argv, argv + argc}));
  return options->selftest ? kiverify.testSelf() : options->record ? kiverify.record() : kiverify.verify();
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kiverify", ki::run, argc, argv);
}
