#include <filesystem>

#include "base/error.h"
#include "base/wording.h"
#include "common/command_line.h"
#include "common/console.h"
#include "flat_file.h"
#include "output.h"
#include "report/text.h"
#include "schema/instant.h"
#include "summary.h"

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
  bool force = false;
};

kernelbench::Import importKernelBench(const ImportFlags& flags) {
  kernelbench::ImportOptions options{.hosts = flags.hosts};
  if (!flags.commit.empty()) options.commit = flags.commit;
  if (!flags.observedAt.empty()) options.observedAt = flags.observedAt;
  if (options.observedAt && !parseInstant(flags.observedAt)) {
    throw Error("--observed-at takes a time in UTC, such as 2026-03-05T08:38:15Z, not {}",
                quote(flags.observedAt));
  }
  const Progress progress("importing");
  kernelbench::Checkout checkout(flags.arguments[1]);
  return importCheckout(checkout, options);
}

kernelbench::Import importBenchRecord(const ImportFlags& flags, const Palette& palette) {
  if (!flags.commit.empty() || !flags.observedAt.empty() || !flags.hosts.empty()) {
    throw Error("--commit, --observed-at and --host are for kiimport kernelbench");
  }
  const std::string& path = flags.arguments[1];
  if (path != "-" && std::filesystem::is_directory(path)) throw systemError("read", path, EISDIR);
  const LintResult result = lint({.files = discover({path}), .rules = inputRules()});
  writeDiagnostics(renderFindings(result.findings, palette));
  if (result.summary.errors > 0) return {};
  return {.submission = readFlatFile(result.catalog)};
}

void checkUsage(const ImportFlags& flags) {
  if (flags.arguments.size() != 2)
    throw Error("give kernelbench CHECKOUT or bench-record FILE; see kiimport --help");
  if (flags.arguments[0] != "kernelbench" && flags.arguments[0] != "bench-record") {
    throw Error("the source is kernelbench or bench-record, not {}", quote(flags.arguments[0]));
  }
  if (flags.out.empty()) throw Error("say where to write with --out; see kiimport --help");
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
  if (!command.parse(argc, argv)) return kExitFine;
  checkUsage(flags);

  const kernelbench::Import import = flags.arguments[0] == "kernelbench"
                                         ? importKernelBench(flags)
                                         : importBenchRecord(flags, command.palette(2));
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
