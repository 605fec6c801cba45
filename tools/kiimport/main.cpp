
#include "authoring/submission_writer.h"
#include "base/error.h"
#include "base/wording.h"
#include "common/command_line.h"
#include "common/console.h"
#include "report/common/text.h"
#include "report/kiimport/import_summary.h"
#include "schema/instant.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kiimport kernelbench KernelBench --out records/              every timing, a file for each manifest
  kiimport kernelbench KernelBench --host mine --out mine.yaml one host's timings, as one submission
  kiimport bench-record flat.json --out submission.json        the manifests of a flat bench record

Exit status: 0 records were written, 1 the input gives none, 2 kiimport could not do its job.)";

struct ImportFlags {
  std::vector<std::string> arguments;
  std::string out;
  std::string commit;
  std::string observedAt;
  std::vector<std::string> hosts;
  SettingsFlags settings;
  bool force = false;
};

std::optional<Catalog> readManifests(const std::string& path, const Palette& palette) {
  LintResult result =
      lint({.files = discover({path}), .rules = inputRules(), .load = {.keep = {KindSet::all(), true}}});
  writeDiagnostics(renderFindings(result.findings, palette));
  if (result.summary.errors > 0) return {};
  return std::move(result.catalog);
}

Import importSource(const ImportFlags& flags, const CommandLine& command) {
  if (flags.arguments.size() != 2) throw Error("give {}; see kiimport --help", sourceUsage());
  ImportRequest request{.path = flags.arguments[1], .hosts = flags.hosts};
  request.readManifests = [&](const std::string& path) { return readManifests(path, command.palette(2)); };
  if (!flags.commit.empty()) request.commit = flags.commit;
  if (!flags.observedAt.empty()) request.observedAt = flags.observedAt;
  const Source& source = requireSource(flags.arguments[0], command.givenOptions());
  if (flags.out.empty()) throw Error("say where to write with --out; see kiimport --help");
  if (request.observedAt && !parseInstant(flags.observedAt)) {
    throw Error("--observed-at takes a time in UTC, such as 2026-03-05T08:38:15Z, not {}",
                quote(flags.observedAt));
  }
  request.gpus = readSharedSettings("kiimport", flags.settings, {}).gpus;
  const Progress progress("importing");
  return source.import(request);
}

int run(int argc, const char* const* argv) {
  CommandLine command("kiimport", "Makes records from KernelBench's timings, or from a flat bench record.",
                      kExamples);
  ImportFlags flags;
  command.arguments("SOURCE", flags.arguments, "kernelbench CHECKOUT, or bench-record FILE");
  command.option("--out", "PATH", flags.out,
                 "A .jsonl stream, a .json or .yaml submission, or else a directory");
  command.flag("--force", flags.force, "Overwrite files that exist");
  command.option("--commit", "SHA", flags.commit, "The commit to read and cite (default: HEAD)");
  command.option("--observed-at", "INSTANT", flags.observedAt,
                 "When the timings were taken (default: the commit's time)");
  command.repeatable("--host", "NAME", flags.hosts, "Only this folder of results/timing");
  declareSettingsFlags(command, flags.settings);
  if (!command.parse(argc, argv)) return kExitFine;
  const Import import = importSource(flags, command);
  const bool made = !import.submission.runs.empty();
  if (made) writeSubmission(import.submission, flags.out, flags.force);
  const std::string out = made ? flags.out : "";
  writeOutput(command.json() ? renderImportJson(import, out) : renderImport(import, out, command.palette()));
  return made ? kExitFine : kExitFindings;
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kiimport", ki::run, argc, argv);
}
