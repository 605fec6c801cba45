
#include "authoring/submission_writer.h"
#include "base/error.h"
#include "base/wording.h"
#include "common/command_line.h"
#include "common/console.h"
#include "document/limits.h"
#include "gate/output_guard.h"
#include "lint/import_notes.h"
#include "report/common/text.h"
#include "report/kiimport/import_summary.h"
#include "schema/instant.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kiimport nvbench sweep.json --code scan.cu --operation scan.yaml \
           --observed-at 2026-03-05T08:38:15Z --out records/scan/       a run for each size of a sweep
  kiimport gbench out.json --code gemm.cu --workload case.yaml --catalog gemm.yaml --only m:1024 \
           --gpu "NVIDIA L40S" --timer cuda_events --out gemm.yaml      one benchmark of a file
  kiimport samples times.csv --out mine/                                says what else it needs to know
  kiimport kernelbench KernelBench --host mine --out mine.yaml          one host's timings, as one submission
  kiimport liger Liger-Kernel --out liger.jsonl                         the registry's runs of a public source
  kiimport bench-record flat.json --out submission.json                 the manifests of a flat bench record

Exit status: 0 records were written, 1 the input gives none, 2 kiimport could not do its job.)";

struct ImportFlags {
  std::vector<std::string> arguments;
  std::string out;
  std::string commit;
  std::string observedAt;
  std::vector<std::string> catalog;
  ImportRequest request;
  SettingsFlags settings;
  bool force = false;
};

void declareFlags(CommandLine& command, ImportFlags& flags) {
  AuthorFlags& author = flags.request.author;
  command.arguments("SOURCE", flags.arguments, sourceUsage());
  command.option(
      "--out", "PATH", flags.out,
      "A .jsonl stream, a .json or .yaml submission, a directory, or - for a stream on standard output");
  command.flag("--force", flags.force, "Replace the files of an earlier import");
  command.option("--code", "FILE", author.code, "The code that was timed");
  command.option("--workload", "FILE|REF", author.workload, "The workload of one benchmark");
  command.option("--operation", "FILE|REF", author.operation,
                 "The operation of a sweep, whose parameters give its axes");
  command.exclusive("--workload", "--operation");
  command.repeatable("--catalog", "PATH", flags.catalog, "Manifests that references may resolve to");
  command.repeatable("--only", "TEXT", author.only, "Only the benchmarks whose names hold every such text");
  command.repeatable("--axis", "AXIS=PARAMETER", author.axes,
                     "The parameter that gives an axis of another name");
  command.option("--unit", "UNIT", author.unit, "The unit of samples: ns, us, ms or s");
  command.option("--statistic", "NAME", author.statistic, "mean (the default) or median");
  command.option("--gpu", "NAME", author.gpu, "The card, as nvidia-smi names it");
  command.option("--timer", "TOKEN", author.timer, "What took the times, such as cuda_events");
  command.option("--protocol", "FILE|REF", author.protocol, "A protocol to use in place of the tool's");
  command.option("--environment", "FILE|REF", author.environment,
                 "An environment to use in place of the bare card");
  command.option("--name", "NAME", author.name, "What to call the code (default: its file's name)");
  command.repeatable("--host", "NAME", flags.request.hosts,
                     "The machine's label; for kernelbench, only this folder of results/timing");
  command.option("--observed-at", "INSTANT", flags.observedAt, "When the timings were taken, in UTC");
  command.option("--commit", "SHA", flags.commit, "The commit to cite (default: HEAD)");
  command.repeatable("--problem", "TEXT", flags.request.problems,
                     "For kernelbench, only the problems with such a text in their paths");
  command.option("--precision", "DTYPE", flags.request.precision,
                 "For kernelbench, what was timed: fp32, fp16 or bf16");
  declareSettingsFlags(command, flags.settings);
}

std::optional<Catalog> readManifests(LintRequest request, const Palette& palette) {
  request.rules = inputRules();
  request.load.keep = {KindSet::all(), true};
  LintResult result = lint(std::move(request));
  writeDiagnostics(renderFindings(result.findings, palette));
  warnOfFaultyCatalog("kiimport", result.summary.faultyCatalogFiles);
  if (result.summary.errors > 0) return {};
  return std::move(result.catalog);
}

Import importSource(const ImportFlags& flags, const SharedSettings& settings, const CommandLine& command) {
  if (flags.arguments.size() != 2) throw Error("give {}; see kiimport --help", sourceUsage());
  ImportRequest request = flags.request;
  request.path = flags.arguments[1];
  if (!flags.commit.empty()) request.commit = flags.commit;
  if (!flags.observedAt.empty()) request.observedAt = flags.observedAt;
  const Source& source = requireSource(flags.arguments[0], command.givenOptions());
  if (flags.out.empty()) throw Error("say where to write with --out; see kiimport --help");
  if (request.observedAt && !parseInstant(flags.observedAt)) {
    throw Error("--observed-at takes a time in UTC, such as 2026-03-05T08:38:15Z, not {}",
                quote(flags.observedAt));
  }
  request.gpus = settings.gpus;
  request.readManifests = [&](const std::vector<std::string>& paths, bool withCatalogs) {
    Discovery files = paths.empty() ? Discovery() : discover(paths);
    return readManifests(withCatalogs
                             ? settings.request(std::move(files))
                             : LintRequest{.files = std::move(files), .workingDirectory = settings.here.path},
                         command.palette(2));
  };
  const Progress progress("importing");
  Import import = source.import(request);
  if (!request.author.code.empty() && !import.submission.runs.empty()) noteFindings(import, settings.gpus);
  return import;
}

int run(int argc, const char* const* argv) {
  CommandLine command("kiimport", "Makes records from your own timing files, or from a public source's.",
                      kExamples);
  ImportFlags flags;
  declareFlags(command, flags);
  if (!command.parse(argc, argv)) return kExitFine;
  const OutputGuard guard;
  const SharedSettings settings = readSharedSettings("kiimport", flags.settings, flags.catalog);
  Import import = importSource(flags, settings, command);
  const bool made = !import.submission.runs.empty();
  const auto check = [&](const std::vector<std::string>& paths) {
    guard.check("--out", OutputGuard::Product::import, paths,
                {settings.here, settings.config, {flags.arguments[1]}});
  };
  if (made && namesFile(flags.out)) {
    const size_t size = writeSubmission(import.submission, flags.out, flags.force, check);
    if (size > kMostSubmittedBytes) import.notes.push_back(splittingAdvice(size, flags.arguments[0]));
  } else if (made) {
    if (!import.submission.artifacts.empty())
      throw Error("these records cite files that must lie beside them, so --out needs a file or a directory");
    writeOutput(streamOf(import.submission));
  }
  const std::string out = made ? flags.out : "";
  const std::string text = command.json()
                               ? renderImportJson(import, out)
                               : renderImport(import, out, command.palette(namesFile(flags.out) ? 1 : 2));
  namesFile(flags.out) ? writeOutput(text) : writeDiagnostics(text);
  return made ? kExitFine : kExitFindings;
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kiimport", ki::run, argc, argv);
}
