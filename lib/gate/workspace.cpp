#include "gate/workspace.h"

#include <algorithm>
#include <set>
#include <span>
#include <unordered_set>

#include "base/wording.h"
#include "gate/lister.h"
#include "gate/signed_files.h"

namespace ki {
namespace {

std::unordered_set<std::string> cataloguedFiles(const WorkspaceRequest& request, const Discovery& files,
                                                const WorkingDirectory& here) {
  std::unordered_set<std::string> names;
  if (request.catalog.empty()) return names;

  for (const Input& input : files.inputs) {
    const Path file = here.absolute(input.name);
    const auto closeness = [&](const std::vector<std::string>& arguments) {
      size_t longest = 0;
      for (const std::string& argument : arguments) {
        if (const Path holder = here.absolute(argument); pathBelow(holder, file))
          longest = std::max(longest, holder.native().size());
      }
      return longest;
    };
    if (!input.spool && closeness(request.catalog) > closeness(request.paths)) names.insert(input.name);
  }
  return names;
}

/// The settings at the merge bases. A base whose settings the change leaves as they are comes first.
Settings settingsAt(std::vector<CommitFiles>& commits, const WorkspaceRequest& request,
                    const WorkingDirectory& here, const Settings& next) {
  std::vector<Settings> all;
  all.reserve(commits.size());
  for (const CommitFiles& commit : commits) all.push_back(loadSettings(request.settings, here, &commit));
  const auto same =
      std::ranges::find_if(all, [&](const Settings& one) { return gateChanges(one, next, here).empty(); });
  if (same != all.end() && same != all.begin()) {
    std::swap(commits.front(), commits[same - all.begin()]);
    std::swap(all.front(), *same);
  }
  Settings settings = all.front();
  for (Settings& other : all) settings.config.retracted.merge(other.config.retracted);
  return settings;
}

BaseFiles baseFilesOf(std::vector<CommitFiles> commits, const Lister& lister) {
  BaseFiles base{.files = lister.filesAt(commits.front()),
                 .catalog = lister.catalogAt(commits.front()),
                 .gateChanges = lister.catalogChanges(commits.front())};
  std::set<std::pair<std::string, std::string>> seen;
  if (commits.size() > 1) {
    for (const Input& input : base.files) seen.emplace(input.name, *input.blob);
  }
  for (const CommitFiles& other : std::span(commits).subspan(1)) {
    std::vector<Input> files = lister.filesAt(other);
    std::erase_if(files, [&](const Input& input) { return !seen.emplace(input.name, *input.blob).second; });
    std::ranges::move(withBytes(std::move(files), other), std::back_inserter(base.files));
  }
  base.commits = std::move(commits);
  return base;
}

Merged mergedOf(const WorkspaceRequest& request, const Workspace& workspace, const Settings& next,
                const WorkingDirectory& here, const WorkingTree& tree) {
  const Lister lister(request, here, next.config, &tree);
  // Only a directory is listed again, since anything else may be a pipe.
  const bool canRelist = request.paths.size() == workspace.files.found.directories.size();
  return {next, canRelist ? lister.workingFiles().found : workspace.files.found,
          workspace.partial ? signedRecords(next.config, here, lister.tracked()) : std::vector<Input>()};
}

void noteIdlePatterns(Workspace& workspace) {
  const Config& config = workspace.settings.config;
  for (size_t index = 0; index < config.records.patterns().size(); ++index) {
    const std::string& pattern = config.records.patterns()[index];
    // Where only a part was listed, all that can be told is that the pattern's directory is not there.
    const size_t wild = pattern.find_first_of("*?[\\");
    const std::string start =
        wild == std::string::npos ? pattern : pattern.substr(0, pattern.rfind('/', wild) + 1);
    std::error_code ignored;
    if (workspace.files.usedPatterns[index] ||
        (workspace.partial && exists(config.directory / Path(start).relative_path(), ignored)))
      continue;
    workspace.settings.notes.push_back(
        fmt::format("the pattern {} under \"records\" matches no file", quote(pattern)));
  }
}

}  // namespace

Workspace openWorkspace(const WorkspaceRequest& request, WorkingDirectory here) {
  std::optional<WorkingTree> tree;
  if (request.tracked || !request.base.empty())
    here = tree.emplace(here, request.base.empty() ? "--tracked" : "--base").here();
  std::vector<CommitFiles> commits;
  if (tree && !request.base.empty()) {
    for (std::string& id : tree->mergeBases(request.base))
      commits.emplace_back(*tree, std::move(id), request.jobs);
  }

  // The change's own settings are read even where they do not count, so that broken ones are never merged.
  const Settings next = loadSettings(request.settings, here, nullptr);
  Workspace workspace{commits.empty() ? next : settingsAt(commits, request, here, next)};
  const Config& config = workspace.settings.config;
  Lister lister(request, here, config, tree ? &*tree : nullptr);
  if (!commits.empty()) {
    BaseFiles& base = workspace.base.emplace(baseFilesOf(std::move(commits), lister));
    for (GateChange& change : gateChanges(workspace.settings, next, here))
      base.gateChanges.push_back(std::move(change));
    base.nextBaseline = next.baseline;
    base.isTrackedOnly = request.tracked;
    lister.dropMissingCatalogs(next.config);
  }
  workspace.files = lister.workingFiles();
  if (auto& base = workspace.base) {
    std::ranges::copy_if(workspace.files.hidden, std::back_inserter(base->hidden), [&](const Path& file) {
      return std::ranges::none_of(base->commits, [&](const CommitFiles& commit) { return commit.has(file); });
    });
  }
  workspace.catalog = lister.workingCatalog();
  workspace.catalogued = cataloguedFiles(request, workspace.files.found, here);
  workspace.whole = tree || workspace.files.required;
  workspace.partial = !config.directory.empty() &&
                      std::none_of(request.paths.begin(), request.paths.end(), [&](const std::string& path) {
                        return pathBelow(here.anchored(path), config.directory);
                      });
  noteIdlePatterns(workspace);
  if (request.withNeighbours && workspace.partial)
    workspace.neighbours = configuredRecords(config, here, lister.tracked());
  if (workspace.partial) workspace.signedFiles = signedRecords(config, here, lister.tracked());
  if (auto& base = workspace.base; base && workspace.partial)
    base->signedFiles = signedRecords(config, here, base->commits.front());
  if (auto& base = workspace.base; base && !gateChanges(workspace.settings, next, here).empty())
    base->merged = mergedOf(request, workspace, next, here, *tree);
  if (request.tracked && (config.signers || next.config.signers))
    workspace.findSignatures = trackedSignatures(*lister.tracked(), here);
  workspace.here = std::move(here);
  return workspace;
}

}  // namespace ki
