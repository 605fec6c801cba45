#include "base/error.h"
#include "base/wording.h"
#include "common/command_line.h"
#include "common/console.h"
#include "lint/lint.h"
#include "report/lint_json.h"
#include "report/rule_docs.h"
#include "report/text.h"
#include "rules/registry.h"
#include "schema/source.h"

namespace ki {
namespace {

constexpr const char* kExamples = R"(Examples:
  kilint records/                            check every record in a directory
  kilint page.txt --catalog export.jsonl.zst check a saved run page against the registry's export
  kilint --format json --strict run.yaml     for a program, with warnings as failures
  kilint --explain ci-mismatch               what a rule finds, and why

Exit status: 0 fine, 1 the records are at fault, 2 kilint could not do its job.)";

struct Flags {
  std::vector<std::string> paths;
  std::vector<std::string> catalog;
  std::vector<std::string> select;
  std::vector<std::string> ignore;
  bool strict = false;
  bool statistics = false;
  bool showAll = false;
  std::string output;
  std::string stdinName;
  std::string source;
  bool listRules = false;
  std::string explain;
  std::string printSchema;
};

void declare(CommandLine& command, Flags& flags) {
  command.arguments("PATH", flags.paths, "Files, directories, or - for standard input (default: .)");
  command.repeatable("--catalog", "PATH", flags.catalog, "Manifests that references may resolve to");
  command.repeatable("--select", "RULE,..", flags.select, "Run only these rules", ',');
  command.repeatable("--ignore", "RULE,..", flags.ignore, "Do not run these rules", ',');
  command.flag("--strict", flags.strict, "Fail on warnings too");
  command.flag("--statistics", flags.statistics, "Show what each rule checked, skipped and found");
  command.flag("--show-all", flags.showAll, "Do not fold many findings of one rule");
  command.option("--output", "FILE", flags.output, "Write the results to a file");
  command.option("--stdin-filename", "NAME", flags.stdinName, "What to call standard input");
  command.option("--source", "DIR", flags.source, "Rebuild KernelBench runs from this checkout, and compare");
  command.acceptJobs();
  command.flag("--list-rules", flags.listRules, "List the rules");
  command.option("--explain", "RULE", flags.explain, "Explain a rule");
  command.option("--print-schema", "KIND", flags.printSchema, "Print the JSON Schema of a kind of manifest");
}

std::string schemaOf(const std::string& name) {
  if (const auto kind = parseKind(name)) return bundleSchema(schemaName(*kind));
  const std::string guess = didYouMean(name, kindNames());
  throw Error("there is no kind {}; {}", quote(name),
              guess.empty() ? "the kinds are " + KindSet::all().names() : guess);
}

/// The answer to a flag that asks about kilint itself, if one was given.
std::optional<std::string> lookUp(const Flags& flags, bool json) {
  if (flags.listRules) return json ? renderRuleListJson() : renderRuleList();
  if (!flags.explain.empty())
    return json ? renderRuleJson(requireRule(flags.explain)) : renderRule(requireRule(flags.explain));
  if (!flags.printSchema.empty()) return schemaOf(flags.printSchema);
  return {};
}

std::string render(const LintResult& result, const Flags& flags, const CommandLine& command) {
  if (command.json()) return renderLintJson(result.findings, result.summary);
  const Palette palette = command.palette(flags.output.empty() ? 1 : -1);
  return renderFindings(result.findings, palette, flags.showAll) +
         (flags.statistics ? renderStatistics(result.summary) : "") + renderSummary(result.summary, palette);
}

int run(int argc, const char* const* argv) {
  CommandLine command("kilint",
                      "Checks GPU benchmark records: their format, digests, statistics and comparisons.",
                      kExamples);
  Flags flags;
  declare(command, flags);
  if (!command.parse(argc, argv)) return kExitFine;
  const auto write = [&](std::string_view text) {
    flags.output.empty() ? writeOutput(text) : writeFileAtomically(flags.output, text);
  };
  if (const auto answer = lookUp(flags, command.json())) {
    write(*answer);
    return kExitFine;
  }

  if (flags.paths.empty()) flags.paths = {"."};
  LintRequest request{
      .rules = selectRules(flags.select, flags.ignore), .load = {command.jobs()}, .source = flags.source};
  request.files = discover(flags.paths, flags.stdinName);
  request.catalog = discover(flags.catalog).inputs;
  const LintResult result = lintWithProgress(std::move(request));
  requireSomethingChecked(result, flags.paths);
  warnOfFaultyCatalog("kilint", result.summary);
  write(render(result, flags, command));
  return result.summary.errors > 0 || (flags.strict && result.summary.warnings > 0) ? kExitFindings
                                                                                    : kExitFine;
}

}  // namespace
}  // namespace ki

int main(int argc, char** argv) {
  return ki::runTool("kilint", ki::run, argc, argv);
}
