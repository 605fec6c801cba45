#include "base/error.h"
#include "common/command_line.h"
#include "common/console.h"
#include "lint/lint.h"
#include "report/common/text.h"
#include "report/kidigest/digests.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kidigest workload.yaml                         the digest to put into a run
  kidigest run.json --catalog records/ --explain a run's comparison key, and its parts
  kidigest --canonical workload.yaml             the bytes that are hashed

Exit status: 0 fine, 1 a manifest is invalid, 2 kidigest could not do its job.)";

int run(int argc, const char* const* argv) {
  CommandLine command("kidigest", "Prints the digest of each manifest, and the comparison key of each run.",
                      kExamples);
  std::vector<std::string> paths;
  std::vector<std::string> catalog;
  SettingsFlags settings;
  DigestOptions options;
  command.arguments("PATH", paths, "Files, directories, or - for standard input");
  command.repeatable("--catalog", "PATH", catalog, "Manifests that references may resolve to");
  command.flag("--canonical", options.canonical, "Print the hashed bytes, a line per manifest");
  command.flag("--explain", options.explain, "Print the parts of each key");
  declareSettingsFlags(command, settings);
  command.acceptJobs();
  if (!command.parse(argc, argv)) return kExitFine;
  if (paths.empty()) throw Error("name a file, a directory or -; see kidigest --help");
  options.json = command.json();

  LintRequest request = readSharedSettings("kidigest", settings, catalog).request(discover(paths));
  request.rules = inputRules();
  request.load = {command.jobs(), {options.canonical ? KindSet::all() : KindSet()}};
  const LintResult result = lintWithProgress(std::move(request));
  requireSomethingChecked(result, paths);
  warnOfFaultyCatalog("kidigest", result.summary.faultyCatalogFiles);
  writeDiagnostics(renderFindings(result.findings, command.palette(2)));
  writeOutput(renderDigests(result.catalog, options));
  return result.summary.errors > 0 ? kExitFindings : kExitFine;
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kidigest", ki::run, argc, argv);
}
