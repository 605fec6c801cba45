#include "gate/init.h"

#include <fmt/ranges.h>

#include <set>

#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"
#include "base/wording.h"
#include "gate/settings.h"

namespace ki {
namespace {

constexpr std::string_view kHookEntry = R"(  - repo: local
    hooks:
      - id: kilint
        name: kilint
        language: system
        entry: kilint --tracked
        pass_filenames: false
        always_run: true
)";

bool isThere(const Path& path) {
  std::error_code ignored;
  return exists(std::filesystem::symlink_status(path, ignored));
}

/// A pattern for all that is in a directory, which both the configuration and git read as meant.
std::string patternFor(const std::string& directory, const WorkingDirectory& here) {
  const auto below = pathBelow(here.top, here.anchored(directory));
  if (!below || below->empty() || std::filesystem::is_regular_file(directory))
    throw Error("--init takes the directories of records below {}, and {} is none", here.top.string(),
                quote(directory));
  if (below->find_first_of("*?[]{}\\\"") != std::string::npos || below->starts_with('!') ||
      printable(*below) != *below)
    throw Error("--init cannot make a pattern of {}; rename it, or write {} yourself", quote(directory),
                kConfigName);
  return *below + "/**";
}

/// The lines that keep git from converting the line ends of records, and of what lies beside them.
std::string attributesFor(const Config& config) {
  std::set<std::string> patterns;
  for (const std::string& pattern : config.records.patterns()) {
    const size_t wild = pattern.find_first_of("*?[\\\"");
    Path directory = Path(pattern.substr(0, wild)).relative_path().lexically_normal();
    if (wild != std::string::npos || is_regular_file(config.directory / directory))
      directory = directory.parent_path();
    patterns.insert(printable((directory == "." ? "**" : directory / "**").string()));
  }
  if (patterns.empty()) patterns = {"records/**"};
  std::string lines;
  for (const std::string& pattern : patterns)
    lines += fmt::format("{0}{1}{0} -text\n", contains(pattern, " ") || pattern.starts_with('#') ? "\"" : "",
                         pattern);
  return lines;
}

}  // namespace

Setup setUpRepository(const std::vector<std::string>& directories, const WorkingDirectory& here) {
  Setup setup;
  std::vector<std::string> patterns;
  for (const std::string& directory :
       directories.empty() ? std::vector{here.shown(here.top / "records")} : directories)
    patterns.push_back(fmt::format("\"{}\"", patternFor(directory, here)));
  if (!isThere(here.top / kConfigName)) refuseMisnamedConfig(here.top, here);

  // A file that exists is kept. If it lacks `sign`, the user is told to add `lines`.
  const auto write = [&](std::string_view name, std::string_view text, std::string_view sign,
                         std::string_view lines) {
    const Path path = here.top / name;
    if (isThere(path)) {
      const bool lacking = is_regular_file(path) && !contains(withLineFeeds(readFile(path)), sign);
      setup.kept.push_back({here.shown(path), std::string(lacking ? lines : "")});
      return false;
    }
    writeFileAtomically(setup.written.emplace_back(here.shown(path)), text);
    return true;
  };
  constexpr std::string_view kBaselineLine = "baseline: known-findings.json\n";
  write(kConfigName,
        fmt::format("version: 1\nrecords: [{}]\n{}exclude: [\"**/README.md\"]\n{}", fmt::join(patterns, ", "),
                    directories.empty() ? "" : "outside: skip\n", kBaselineLine),
        "baseline", kBaselineLine);
  const Config config =
      loadSettings({.config = here.top / kConfigName, .withoutBaseline = true}, here, nullptr).config;
  const Path baseline = config.baseline.value_or(here.top / "known-findings.json");
  if (isThere(baseline)) {
    setup.kept.push_back({here.shown(baseline)});
  } else {
    setup.baseline = here.shown(baseline);
  }
  const std::string attributes = attributesFor(config);
  write(".gitattributes",
        "# A digest is of a file's bytes, so git must leave line ends alone.\n" + attributes, attributes,
        attributes);
  write(".pre-commit-config.yaml", fmt::format("repos:\n{}", kHookEntry), "kilint", kHookEntry);
  setup.steps.emplace_back("Run: pre-commit install");
  std::vector<std::string> workflows;
  if (write(".github/workflows/records.yml", embeddedFile("docs/workflows/records.yml"), "", ""))
    workflows.push_back(setup.written.back());
  const bool publishes =
      write(".github/workflows/leaderboard.yml", embeddedFile("docs/workflows/leaderboard.yml"), "", "");
  if (publishes) workflows.push_back(setup.written.back());
  if (!workflows.empty()) {
    setup.steps.push_back(
        fmt::format("In {}, replace OWNER with the owner of the repository that you get kitools from.",
                    listOf(workflows)));
  }
  if (publishes) {
    setup.steps.push_back(
        fmt::format("To publish the leaderboard, set the source of GitHub Pages to \"GitHub Actions\". "
                    "Otherwise delete {}.",
                    workflows.back()));
  }
  setup.steps.emplace_back("Commit these files, and make the job kilint a required check.");
  return setup;
}

}  // namespace ki
