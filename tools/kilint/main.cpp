#include <unistd.h>

#include "base/wording.h"
#include "common/console.h"
#include "document/limits.h"
#include "gate/known_findings.h"
#include "gate/output_guard.h"
#include "kilint/flags.h"
#include "report/kilint/fixes.h"
#include "report/kilint/formats.h"
#include "report/kilint/rule_docs.h"
#include "report/kilint/setup.h"
#include "rules/registry.h"
#include "schema/source.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kilint records/                            check every record in a directory
  kilint page.txt --catalog export.jsonl.zst check a saved run page against the registry's export
  kilint --format json --strict run.yaml     for a program, with warnings as failures
  kilint --fix submission.yaml               fill in the digests of a new record
  kilint --tracked --base origin/main        judge a branch as the pull-request gate does
  kilint --init                              set a repository up with the hook and the gate
  kilint --explain ci-mismatch               what a rule finds, and why

Exit status: 0 fine, 1 the records are at fault, 2 kilint could not do its job.)";

/// The answer to a flag that asks about kilint itself, if one was given.
std::optional<std::string> lookUp(const Flags& flags, bool json) {
  if (flags.listRules) return json ? renderRuleListJson() : renderRuleList();
  if (!flags.explain.empty())
    return json ? renderRuleJson(requireRule(flags.explain)) : renderRule(requireRule(flags.explain));
  if (!flags.printSchema.empty()) return schemaNamed(flags.printSchema);
  return {};
}

GateResult check(const Flags& flags, Workspace& workspace, const GateOptions& options) {
  const Progress progress("checking");
  GateResult result = runGate(workspace, options);
  // A new repository has no records yet, and its first baseline is empty.
  const bool starting =
      flags.init || (!flags.writeBaseline.empty() && !std::filesystem::exists(flags.writeBaseline));
  if (!flags.workspace.tracked && !starting && result.lint.findings.empty())
    requireSomethingChecked(result.lint, flags.workspace.paths);
  return result;
}

/// Returns the sentence that says what was written. The findings that it lists are hidden from then on.
std::string writeBaseline(const std::string& path, bool partial, LintResult& result) {
  std::error_code ignored;
  const bool exists =
      namesFile(path) && std::filesystem::is_regular_file(path, ignored) && !std::filesystem::is_empty(path);
  const Baseline baseline = updatedBaseline(
      exists ? parseBaseline(path, readFile(path, kMaxSettingsBytes)) : Baseline(), result, partial);
  writeOutput(path, renderBaseline(baseline));
  hideBaselined(baseline, result);
  return fmt::format("Wrote {} to {}.\n", counted(baseline.size(), "entry", "entries"),
                     namesFile(path) ? printable(path) : "standard output");
}

/// `preface` says what was done first. It leads prose, and goes to standard error with any other format.
void reportResults(const CommandLine& command, const Flags& flags, const WorkingDirectory& here,
                   GateResult& result, const std::string& preface) {
  const Format& format = formatNamed(command.format());
  // Whoever reads text or JSON from standard output goes on to open the files, and needs them as they were
  // typed.
  if (namesFile(flags.output) || !(format.isProse || command.json()))
    usePublicNames(result, {here, format.namesFromTop ? here.top : here.path, flags.workspace.paths});
  const bool isDisplaced = flags.writeBaseline == "-" && flags.output.empty();
  const LintReport report{result.lint,
                          result.change ? &*result.change : nullptr,
                          command.palette(namesFile(flags.output) || isDisplaced ? -1 : 1),
                          flags.strict,
                          flags.statistics,
                          flags.showAll};
  if (!format.isProse) writeDiagnostics(preface);
  const std::string text = (format.isProse ? preface : "") + format.render(report);
  isDisplaced ? writeDiagnostics(text) : writeOutput(flags.output, text);
  if (const auto path =
          format.summaryVariable != nullptr ? environmentVariable(format.summaryVariable) : std::nullopt)
    appendToFile(*path, format.renderSummary(report), "write the step summary");
}

int statusOf(const Flags& flags, const Summary& summary) {
  return summary.errors > 0 || (flags.strict && summary.warnings > 0) ? kExitFindings : kExitFine;
}

int printPatch(const Flags& flags, const FixResult& fixes, const Summary& summary) {
  const bool watched = ::isatty(STDOUT_FILENO) == 1 || environmentVariable("GITHUB_ACTIONS");
  writeOutput(flags.output, renderPatch(fixes, !watched || namesFile(flags.output)));
  writeDiagnostics(renderFixesLeft(fixes));
  if (!fixes.files.empty()) return kExitFindings;
  if (statusOf(flags, summary) != kExitFine)
    writeDiagnostics(
        "kilint: --fix would mend none of the findings; run kilint without --diff to see them\n");
  return statusOf(flags, summary);
}

int run(int argc, const char* const* argv) {
  CommandLine command("kilint",
                      "Checks GPU benchmark records: their format, digests, statistics and comparisons.",
                      kExamples, formatNames());
  Flags flags;
  declareFlags(command, flags);
  if (!command.parse(argc, argv)) return kExitFine;
  const WorkingDirectory here = workingDirectory();
  const OutputGuard guard;
  if (const auto answer = lookUp(flags, command.json())) {
    guard.check("--output", OutputGuard::Product::report, {flags.output}, {here, Config()});
    writeOutput(flags.output, *answer);
    return kExitFine;
  }

  const std::optional<Setup> setup =
      flags.init ? std::optional(setUpRepository(flags.workspace.paths, here)) : std::nullopt;
  if (setup) {
    flags.workspace.paths = {here.shown(here.top)};
    flags.workspace.settings.config = here.top / kConfigName;
    flags.writeBaseline = setup->baseline;
  }
  settleFlags(command, flags);
  Workspace workspace = openWorkspace(flags.workspace, here);
  writeNotes("kilint", workspace.settings.notes);
  const GateOptions options{configuredRules(workspace.settings.config, flags.select, flags.ignore),
                            command.jobs(),
                            {flags.sources}};
  const FixResult fixes =
      flags.fix || flags.diff ? planFixes(fixRequestFor(workspace, options)) : FixResult();
  if (flags.fix) writeNotes("kilint", writeFixes(fixes));
  // The result is never freed: for a large catalog that would take a tenth of the time.
  static GateResult& result = *new GateResult(check(flags, workspace, options));
  const OutputGuard::Inputs inputs{workspace.here, workspace.settings.config, flags.sources,
                                   &result.lint.catalog};
  guard.check("--output", OutputGuard::Product::report, {flags.output}, inputs);
  guard.check("--write-baseline", OutputGuard::Product::baseline, {flags.writeBaseline}, inputs);
  warnOfFaultyCatalog("kilint", result.lint.summary.faultyCatalogFiles);
  if (flags.diff) return printPatch(flags, fixes, result.lint.summary);

  std::string preface = setup ? renderSetup(*setup) : renderFixesLeft(fixes) + renderFixesMade(fixes);
  if (!flags.writeBaseline.empty())
    preface += writeBaseline(flags.writeBaseline, workspace.partial, result.lint);
  if (setup) preface += renderNextSteps(*setup);
  if (!flags.writeBaseline.empty() && !result.lint.findings.empty())
    preface += "These findings have no subject, so no baseline can list them:\n\n";
  reportResults(command, flags, workspace.here, result, preface);
  return statusOf(flags, result.lint.summary);
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kilint", ki::run, argc, argv);
}
