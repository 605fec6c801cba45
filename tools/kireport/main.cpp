#include "base/error.h"
#include "common/console.h"
#include "gate/gate.h"
#include "gate/output_guard.h"
#include "report/kireport/formats.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kireport page.txt --source KernelBench/        what is established about one run, and what is not
  kireport records/ --run fused-run              the same for one run among many
  kireport export.jsonl.zst                      standings, evidence, and findings by their cause
  kireport new.jsonl.zst --since old.jsonl.zst   what changed
  kireport records/ --format html --output report.html

Exit status: 0 whatever it finds, 2 kireport could not do its job.)";

/// A baseline hides nothing here: what is known about a record includes its known faults.
GateResult checkRecords(Workspace& workspace, const ReportRequest& request, size_t jobs) {
  const Progress progress("checking");
  return runGate(workspace, {configuredRules(workspace.settings.config, {}, {}), jobs, {request.sources}});
}

/// Takes what lies above the repository out of the paths that the report will show.
void usePublicNames(ReportRequest& request, GateResult& result, const WorkingDirectory& here) {
  const PublicNames& names = request.names.emplace(PublicNames{here, here.path, request.paths});
  usePublicNames(result, names);
  for (auto* paths : {&request.paths, &request.catalog, &request.sources}) {
    for (std::string& path : *paths) path = names.of(path);
  }
  request.since = names.of(request.since);
}

int run(int argc, const char* const* argv) {
  CommandLine command("kireport", "Says what is known about benchmark records, and what is not.", kExamples,
                      reportFormatNames());
  ReportRequest request;
  SettingsFlags settings{.withoutBaseline = true};
  std::string output;
  command.arguments("PATH", request.paths, "Files, directories, or - for standard input");
  command.option("--run", "REF", request.run, "Report on this run: a digest, a name or an id");
  command.option("--since", "PATH", request.since, "Report what changed since this older export or folder");
  command.exclusive("--run", "--since");
  command.repeatable("--catalog", "PATH", request.catalog, "Manifests that references may resolve to");
  command.repeatable("--source", "DIR", request.sources,
                     "Rebuild runs from this clone of their source, and compare");
  command.option("--output", "FILE", output, "Write the report to a file");
  declareSettingsFlags(command, settings);
  command.acceptJobs();
  if (!command.parse(argc, argv)) return kExitFine;
  if (request.paths.empty()) throw Error("name a file, a directory or -; see kireport --help");

  const OutputGuard guard;
  Workspace workspace = openWorkspace(
      {.paths = request.paths, .catalog = request.catalog, .settings = settings, .withNeighbours = true},
      workingDirectory());
  writeNotes("kireport", workspace.settings.notes);
  GateResult now = checkRecords(workspace, request, command.jobs());
  if (now.lint.findings.empty()) requireSomethingChecked(now.lint, request.paths);

  warnOfFaultyCatalog("kireport", now.lint.summary.faultyCatalogFiles);
  const Survey survey(now.lint);

  GateResult then;
  std::optional<Survey> before;
  if (!request.since.empty()) {
    Workspace old = openWorkspace(
        {.paths = {request.since}, .catalog = request.catalog, .settings = settings}, workspace.here);
    old.signedFiles.clear();  // They are today's.
    then = checkRecords(old, request, command.jobs());
    requireSomethingChecked(then.lint, {request.since});

    before.emplace(then.lint);
  }
  guard.check("--output", OutputGuard::Product::report, {output},
              {workspace.here, workspace.settings.config, request.sources, &now.lint.catalog});
  if (namesFile(output) || command.format() != "text") usePublicNames(request, now, workspace.here);
  const SurveyReport report(request, survey, before ? &*before : nullptr);
  writeOutput(output, renderReport(report, command.format(), command.palette(namesFile(output) ? -1 : 1)));
  return kExitFine;
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kireport", ki::run, argc, argv);
}
