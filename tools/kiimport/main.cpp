
#include "authoring/submission_writer.h"
#include "base/error.h"
#include "common/command_line.h"
#include "common/console.h"
#include "document/limits.h"
#include "gate/output_guard.h"
#include "lint/import_notes.h"
#include "report/common/text.h"
#include "report/kiimport/import_summary.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kiimport nvbench sweep.json --code scan.cu --operation scan.yaml \
           --observed-at 2026-03-05T08:38:15Z --out records/scan/       a run for each size of a sweep
  kiimport gbench out.json --code gemm.cu --workload case.yaml --catalog gemm.yaml --only m:1024 \
           --gpu "NVIDIA L40S" --timer cuda_events --out gemm.yaml      one benchmark of a file
  kiimport triton softmax.csv --code softmax.py --operation softmax.yaml --statistic median --cache cold \
           --gpu "NVIDIA L40S" --timer cuda_events --observed-at 2026-03-05T08:38:15Z --out records/softmax/
  kiimport pytest out.json --code gemm.py --operation gemm.yaml \
           --gpu "NVIDIA L40S" --out records/gemm/                      pytest-benchmark's parameters as axes
  kiimport samples times.csv --out mine/                                says what else it needs to know
  kiimport kernelbench KernelBench --host mine --out mine.yaml          one host's timings, as one submission
  kiimport liger Liger-Kernel --out liger.jsonl                         the registry's runs of a public source
  kiimport bench-record flat.json --out submission.json                 the manifests of a flat bench record

Exit status: 0 records were written, 1 the input gives none, 2 kiimport could not do its job.)";

struct ImportFlags {
  std::vector<std::string> arguments;
  std::string out;
  FlagValues ofSources;
  SettingsFlags settings;
  bool force = false;
};

void declareFlags(CommandLine& command, ImportFlags& flags) {
  command.arguments("SOURCE", flags.arguments, sourceUsage());
  command.option(
      "--out", "PATH", flags.out,
      "A .jsonl stream, a .json or .yaml submission, a directory, or - for a stream on standard output");
  command.flag("--force", flags.force, "Replace the files of an earlier import");
  for (const auto& [flag, help] : allSourceFlags()) {
    const std::string name(flag.name);
    const std::string value(flag.value);
    if (flag.use == SourceFlag::Use::once) {
      command.option(name, value, flags.ofSources.single[flag.name], help);
    } else {
      command.repeatable(name, value, flags.ofSources.repeated[flag.name], help);
    }
    if (!flag.excludes.empty()) command.exclusive(std::string(flag.excludes), name);
  }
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

Import importSource(const ImportFlags& flags, const SharedSettings& settings,
                    const CommandLine& command) try {
  if (flags.arguments.size() != 2) throw Error("give {}; see kiimport --help", sourceUsage());
  const Source& source = requireSource(flags.arguments[0], command.givenOptions());
  if (flags.out.empty()) throw Error("say where to write with --out; see kiimport --help");
  ImportRequest request{flags.arguments[1], flags.ofSources, settings.gpus};
  const Progress progress("importing");
  std::optional<Catalog> manifests;
  if (source.manifestFiles != nullptr) {
    const std::vector<std::string> paths = source.manifestFiles(request);
    Discovery files = paths.empty() ? Discovery() : discover(paths);
    manifests =
        readManifests(source.takes(kCatalogFlag.name)
                          ? settings.request(std::move(files))
                          : LintRequest{.files = std::move(files), .workingDirectory = settings.here.path},
                      command.palette(2));
    if (manifests) request.manifests = &*manifests;
  }
  Import import = source.import(request);
  if (import.isOwnWork && !import.submission.runs.empty()) noteFindings(import, settings.gpus);
  return import;
} catch (const std::bad_alloc&) {
  throw systemError("read", flags.arguments.at(1), ENOMEM);
}

int run(int argc, const char* const* argv) {
  CommandLine command("kiimport", "Makes records from your own timing files, or from a public source's.",
                      kExamples);
  ImportFlags flags;
  declareFlags(command, flags);
  if (!command.parse(argc, argv)) return kExitFine;
  const OutputGuard guard;
  const SharedSettings settings =
      readSharedSettings("kiimport", flags.settings, flags.ofSources.all(kCatalogFlag));
  Import import = importSource(flags, settings, command);
  const bool made = !import.submission.runs.empty();
  const auto check = [&](const std::vector<std::string>& paths) {
    guard.check("--out", OutputGuard::Product::import, paths,
                {settings.here, settings.config, {flags.arguments[1]}});
  };
  if (made && namesFile(flags.out)) {
    const size_t size = writeSubmission(import.submission, flags.out, flags.force, check);
    if (size > kMostSubmittedBytes)
      import.notes.push_back(splittingAdvice(size, requireSource(flags.arguments[0], {})));
  } else if (made) {
    if (!import.submission.artifacts.empty())
      throw Error("these records cite files that must lie beside them, so --out needs a file or a directory");
    streamSubmission(import.submission, [](std::string_view line) { writeOutput(line); });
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
