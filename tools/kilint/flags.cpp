#include "kilint/flags.h"

#include <algorithm>

#include "base/error.h"
#include "common/console.h"

namespace ki {

void declareFlags(CommandLine& command, Flags& flags) {
  WorkspaceRequest& workspace = flags.workspace;
  command.arguments("PATH", workspace.paths, "Files, directories, or - for standard input (default: .)");
  command.repeatable("--catalog", "PATH", workspace.catalog, "Manifests that references may resolve to");
  command.repeatable("--select", "RULE,..", flags.select, "Run only these rules", ',');
  command.repeatable("--ignore", "RULE,..", flags.ignore, "Do not run these rules", ',');
  command.flag("--strict", flags.strict, "Fail on warnings too");
  command.flag("--statistics", flags.statistics, "Show what each rule checked, skipped and found");
  command.flag("--show-all", flags.showAll, "Do not fold many findings of one rule");
  command.option("--output", "FILE", flags.output, "Write the results to a file");
  command.option("--stdin-filename", "NAME", workspace.stdinName, "What to call standard input");
  declareSettingsFlags(command, workspace.settings);
  command.option("--baseline", "FILE", workspace.settings.baseline, "Hide the known findings that it lists");
  command.option("--write-baseline", "FILE", flags.writeBaseline, "List today's findings as known");
  command.flag("--init", flags.init, "Set a repository up for the records in PATH (default: records)");
  command.flag("--tracked", workspace.tracked, "Check only the files in git's index");
  command.option("--base", "REF", workspace.base, "Judge the change since the merge base of REF and HEAD");
  command.flag("--fix", flags.fix, "Write digests for name: references, and mend digests and figures");
  command.flag("--diff", flags.diff, "Print what --fix would change, and write nothing");
  command.repeatable("--source", "DIR", flags.sources,
                     "Rebuild runs from this clone of their source, and compare");
  command.acceptJobs();
  command.flag("--list-rules", flags.listRules, "List the rules");
  command.option("--explain", "RULE", flags.explain, "Explain a rule");
  command.option("--print-schema", "KIND", flags.printSchema,
                 "Print the JSON Schema of a kind of manifest, of config or of baseline");
  command.exclusive("--fix", "--diff");
  for (const char* other : {"--base", "--fix", "--diff"}) command.exclusive("--write-baseline", other);
  for (const char* other : {"--base", "--fix", "--diff", "--config", "--baseline", "--write-baseline",
                            "--output", "--select", "--ignore"})
    command.exclusive("--init", other);
}

void settleFlags(const CommandLine& command, Flags& flags) {
  std::vector<std::string>& paths = flags.workspace.paths;
  if (paths.empty()) paths = {"."};
  flags.workspace.settings.withoutBaseline = !flags.writeBaseline.empty();
  flags.workspace.jobs = command.jobs();
  flags.workspace.withNeighbours = flags.fix || flags.diff;
  if (flags.diff && command.format() != "text") throw Error("--diff prints a patch, and takes no --format");
  if (!flags.output.empty() && std::filesystem::weakly_canonical("." / Path(flags.output)) ==
                                   std::filesystem::weakly_canonical("." / Path(flags.writeBaseline)))
    throw Error("--output and --write-baseline name the same file");
  const auto isStream = [](const std::string& path) {
    std::error_code ignored;
    return path == "-" || std::filesystem::is_other(path, ignored);
  };
  if (flags.fix && std::any_of(paths.begin(), paths.end(), isStream))
    throw Error("--fix cannot write to standard input or a pipe; name a file, or use --diff");
}

}  // namespace ki
