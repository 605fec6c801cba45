#include <algorithm>
#include <functional>

#include "analysis/unstated_cache.h"
#include "base/error.h"
#include "base/wording.h"
#include "catalog/run_lookup.h"
#include "common/command_line.h"
#include "common/console.h"
#include "gate/output_guard.h"
#include "report/common/text.h"
#include "report/kicompare/boards.h"
#include "report/kicompare/comparison.h"
#include "report/kicompare/interval_plot.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kicompare fused.yaml eager.yaml --plot race.svg  two files, each with one run
  kicompare fused ec60d317 --catalog records/      runs by name and by digest prefix
  kicompare --cohorts records/                     rank every cohort
  kicompare --board records/                       rank code by what a trusted signer measured
Exit status: 0 comparable, 1 not comparable or an invalid record, 2 kicompare could not do its job.)";

struct Flags {
  std::vector<std::string> arguments;
  std::vector<std::string> catalog;
  SettingsFlags settings;
  std::string plot;
  std::string signer;
  bool cohorts = false;
  bool board = false;
};

/// Shows why files could not be read, and says whether they all could.
bool showInputFindings(const LintResult& result, const CommandLine& command) {
  const RuleSelection rules = inputRules();
  std::vector<Finding> findings;
  std::ranges::copy_if(result.findings, std::back_inserter(findings),
                       [&](const Finding& finding) { return rules.contains(finding.rule); });
  warnOfFaultyCatalog("kicompare", result.summary.faultyCatalogFiles);
  writeDiagnostics(renderFindings(findings, command.palette(2)));
  return std::ranges::count(findings, Severity::error, &Finding::severity) == 0;
}

int compare(const Flags& flags, const CommandLine& command) {
  if (flags.arguments.size() < 2) throw Error("name two or more runs; see kicompare --help");
  std::vector<std::string> files;
  std::ranges::copy_if(flags.arguments, std::back_inserter(files), isFileArgument);
  const OutputGuard guard;
  const SharedSettings settings = readSharedSettings("kicompare", flags.settings, flags.catalog);
  LintRequest request = settings.request(discover(files));
  request.load.jobs = command.jobs();
  const LintResult result = lintWithProgress(std::move(request));
  if (!showInputFindings(result, command)) return kExitFindings;

  const std::vector<const AnyRun*> runs =
      resolveRuns(result.catalog, flags.arguments, !settings.catalog.empty());
  const ErrorsOfRuns errors = errorsOfRuns(result, runs);
  for (const std::string& error : errors.others)
    writeDiagnostics(fmt::format("kicompare: warning: {}; see kilint\n", error));
  const Placings placings = compareRuns(runs, errors.obstacles);
  if (!flags.plot.empty() && placings.ranking.empty()) {
    writeDiagnostics(
        fmt::format("kicompare: {} was not written: there is no ranking to plot\n", printable(flags.plot)));
  } else if (!flags.plot.empty()) {
    guard.check("--plot", OutputGuard::Product::report, {flags.plot},
                {settings.here, settings.config, {}, &result.catalog});
    writeOutput(flags.plot, renderIntervalSvg(placings.ranking));
  }
  const bool isDisplaced = flags.plot == "-";
  const std::string text = command.json() ? renderPlacingsJson(placings)
                                          : renderPlacings(placings, command.palette(isDisplaced ? 2 : 1));
  isDisplaced ? writeDiagnostics(text) : writeOutput(text);
  return placings.comparable() ? kExitFine : kExitFindings;
}

/// The result is never freed: for a large catalog that would take a tenth of the time.
const LintResult& readPaths(const Flags& flags, const CommandLine& command) {
  if (flags.arguments.empty()) throw Error("name a file, a directory or -; see kicompare --help");
  LintRequest request =
      readSharedSettings("kicompare", flags.settings, flags.catalog).request(discover(flags.arguments));
  request.rules = inputRules();
  request.load.jobs = command.jobs();
  static const LintResult& result = *new LintResult(lintWithProgress(std::move(request)));
  requireSomethingChecked(result, flags.arguments);
  return result;
}

/// Says on standard error how many of the runs are left out, if any.
void noteLeftOut(const std::vector<const AnyRun*>& runs, std::string_view lead, std::string_view noun,
                 std::string_view rest, const std::function<bool(const AnyRun&)>& holds) {
  if (const auto count = std::ranges::count_if(runs, [&](const AnyRun* run) { return holds(*run); });
      count > 0)
    writeDiagnostics(fmt::format("kicompare: {}left out {}{}\n", lead, counted(count, noun), rest));
}

int rankBoards(const Flags& flags, const CommandLine& command) {
  const LintResult& result = readPaths(flags, command);
  const bool valid = showInputFindings(result, command);
  const Reruns& reruns = result.evidence.reruns;
  const std::vector<Board> boards =
      boardsOf(result.catalog.all<Run>(), result.catalog, reruns, *result.evidence.gpus, flags.signer);
  const std::vector<const AnyRun*> runs = result.catalog.all<AnyRun>(true);
  noteLeftOut(
      runs, "warning: ", "run", " whose environment is not loaded; pass --catalog",
      [](const AnyRun& run) { return run.kind == Kind::run && run.as<Run>()->environment() == nullptr; });
  noteLeftOut(runs, "", "run", " whose value is not the time of a kernel", [](const AnyRun& run) {
    return run.kind != Kind::run || (run.as<Run>()->primary() && !run.as<Run>()->primaryNs());
  });
  writeOutput(command.json() ? renderBoardsJson(boards) : renderBoards(boards, command.palette()));
  if (std::ranges::all_of(boards, [](const Board& board) { return board.ranking.empty(); })) {
    const std::string advice = fmt::format("{}\n", adviceOnEmptyBoards(reruns.hasSigners()));
    command.json() ? writeDiagnostics("kicompare: " + advice) : writeOutput(advice);
  }
  return valid ? kExitFine : kExitFindings;
}

int rankCohorts(const Flags& flags, const CommandLine& command) {
  const LintResult& result = readPaths(flags, command);
  const bool valid = showInputFindings(result, command);
  const std::vector<const AnyRun*> runs = result.catalog.all<AnyRun>(true);
  const auto leftOut = std::bind_front(noteLeftOut, std::cref(runs));
  leftOut("warning: ", "run", " whose workload is not loaded; pass --catalog",
          [](const AnyRun& run) { return run.kind == Kind::run && !run.key; });
  leftOut("warning: ", "run", " with an error that spoils a rank; see kilint",
          std::mem_fn(&AnyRun::isSpoilt));
  leftOut("", "serving run", ", which get no rank", [](const AnyRun& run) { return run.kind != Kind::run; });
  leftOut("", "refuted run", "; see kireport",
          [](const AnyRun& run) { return run.standing == Standing::refuted; });
  leftOut("", "run", " with a claim that was refuted before; see kilint",
          std::mem_fn(&AnyRun::repeatsRefuted));
  const std::vector<Cohort> cohorts = lintedCohortsOf(result.catalog);
  const auto isUnstated = [](const Cohort& cohort) {
    return cohort.ranking.size() > 1 && leavesCacheUnstated(*cohort.ranking[0].run);
  };
  if (const auto count = std::ranges::count_if(cohorts, isUnstated); count > 0)
    writeDiagnostics(
        fmt::format("kicompare: warning: the runs of {} do not say whether the cache was cold or warm; {}\n",
                    counted(count, "cohort"), kCacheAdvice));
  writeOutput(command.json() ? renderCohortsJson(cohorts) : renderCohorts(cohorts, command.palette()));
  return valid ? kExitFine : kExitFindings;
}

int run(int argc, const char* const* argv) {
  CommandLine command("kicompare", "Says whether benchmark runs may be compared, and if so who wins.",
                      kExamples);
  Flags flags;
  command.arguments("RUN", flags.arguments,
                    "A file with one run, or a run's digest, name, externalId or registry id");
  command.repeatable("--catalog", "PATH", flags.catalog,
                     "Runs to name, and manifests that references may resolve to");
  command.option("--plot", "FILE.svg", flags.plot, "Draw the values and their intervals");
  command.flag("--cohorts", flags.cohorts, "Take paths in place of runs, and rank every cohort");
  command.flag("--board", flags.board, "Take paths in place of runs, and rank code by its signed reruns");
  command.option("--signer", "NAME", flags.signer,
                 "Whose times --board ranks (default: who has measured most of each board)");
  command.exclusive("--plot", "--cohorts");
  command.exclusive("--plot", "--board");
  command.exclusive("--cohorts", "--board");
  declareSettingsFlags(command, flags.settings);
  command.acceptJobs();
  if (!command.parse(argc, argv)) return kExitFine;
  if (flags.board) return rankBoards(flags, command);
  if (!flags.signer.empty()) throw Error("--signer needs --board");
  return flags.cohorts ? rankCohorts(flags, command) : compare(flags, command);
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kicompare", ki::run, argc, argv);
}
