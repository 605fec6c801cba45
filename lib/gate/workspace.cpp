#include "gate/workspace.h"

#include <algorithm>

#include "base/error.h"

namespace ki {
namespace {

/// Lists the files of one request, in the working tree and in a commit.
class Lister {
 public:
  Lister(const WorkspaceRequest& request, const Path& top, const Config& config, const Checkout* checkout)
      : request_(request), top_(top), config_(config), catalog_(request.catalog) {
    if (request.tracked) tracked_ = checkout->trackedFiles();
    for (const Path& path : config.catalog)
      catalog_.push_back(pathBelow(top, path) ? shownPath(path) : path.string());
  }

  FileSet workingFiles() const {
    FileSet files;
    std::vector<std::string> plain;
    for (const std::string& path : request_.paths) {
      std::error_code ignored;
      const bool directory = path != "-" && std::filesystem::is_directory(path, ignored);
      if (request_.tracked || !request_.base.empty()) requireInRepository(path, directory);
      if (directory && (request_.tracked || !config_.directory.empty() || config_.baseline)) {
        addWorkingFiles(Scope(path, top_, config_), request_.tracked ? &tracked_ : nullptr, files);
        files.found.directories.push_back(path);
      } else {
        plain.push_back(path);
      }
    }
    // What is piped in comes first, and so stands for the file of its name.
    Discovery found = discover(plain, request_.stdinName);
    files.found.inputs.insert(files.found.inputs.begin(), found.inputs.begin(), found.inputs.end());
    files.found.passedOver.insert(files.found.passedOver.end(), found.passedOver.begin(),
                                  found.passedOver.end());
    files.found.directories.insert(files.found.directories.end(), found.directories.begin(),
                                   found.directories.end());
    sortInputs(files.found.inputs);
    return files;
  }

  /// With --tracked, a directory that git knows gives only what git knows. One that it does not, such as a
  /// download, is taken whole.
  std::vector<Input> workingCatalog() const {
    FileSet files;
    std::vector<std::string> plain;
    for (const std::string& path : catalog_) {
      const size_t before = files.found.inputs.size();
      if (request_.tracked) addWorkingFiles(Scope(path, top_, unconfigured_), &tracked_, files);
      if (files.found.inputs.size() == before) plain.push_back(path);
    }
    for (Input& input : discover(plain).inputs) files.found.inputs.push_back(std::move(input));
    sortInputs(files.found.inputs);
    return std::move(files.found.inputs);
  }

  std::vector<Input> filesAt(const Snapshot& commit) const {
    std::vector<Scope> scopes;
    for (const std::string& path : request_.paths) {
      const std::string& name = path == "-" ? request_.stdinName : path;
      if (!name.empty()) scopes.emplace_back(name, top_, config_);
    }
    return committedFiles(scopes, commit);
  }

  /// A catalog that the commit lacks is taken as it is now.
  std::vector<Input> catalogAt(const Snapshot& commit) const {
    std::vector<Input> inputs;
    for (const std::string& path : catalog_) {
      std::vector<Input> found = committedFiles({Scope(path, top_, unconfigured_)}, commit);
      if (found.empty() && std::filesystem::exists(path)) found = discover({path}).inputs;
      inputs.insert(inputs.end(), found.begin(), found.end());
    }
    sortInputs(inputs);
    return inputs;
  }

  /// Lets a change move or drop a catalog that the base's configuration names.
  void dropMissingCatalogs(const Config& next) {
    std::erase_if(catalog_, [&](const std::string& path) {
      const auto names = [&](const Config& config) {
        return std::count(config.catalog.begin(), config.catalog.end(), absolutePath(path)) > 0;
      };
      return names(config_) && !names(next) && !std::filesystem::exists(path);
    });
  }

 private:
  void requireInRepository(const std::string& path, bool directory) const {
    if (path == "-" || !std::filesystem::exists(path)) return;
    const Path absolute = anchoredPath(path, top_);
    if (!pathBelow(top_, absolute)) {
      throw Error("{} is outside the repository in {}; run kilint from the repository that holds it", path,
                  top_.string());
    }
    if (directory && std::filesystem::canonical(absolute) != absolute)
      throw Error("{} leads through a symbolic link, which git does not follow; name the directory itself",
                  path);
    if (request_.tracked && !directory && !listsPath(tracked_, absolute))
      throw Error("{} is not tracked by git; add it, or leave --tracked out", path);
  }

  const WorkspaceRequest& request_;
  const Path& top_;
  const Config& config_;
  const Config unconfigured_;
  std::vector<std::string> catalog_;
  std::vector<Path> tracked_;
};

std::unordered_set<std::string> cataloguedFiles(const WorkspaceRequest& request, const Discovery& files) {
  std::unordered_set<std::string> names;
  if (request.catalog.empty()) return names;
  const auto absolute = [](const std::vector<std::string>& typed) {
    std::vector<Path> paths(typed.size());
    std::transform(typed.begin(), typed.end(), paths.begin(), absolutePath);
    return paths;
  };
  const std::vector<Path> catalogs = absolute(request.catalog);
  const std::vector<Path> paths = absolute(request.paths);
  for (const Input& input : files.inputs) {
    const Path file = absolutePath(input.name);
    const auto closeness = [&](const std::vector<Path>& holders) {
      size_t longest = 0;
      for (const Path& holder : holders)
        longest = std::max(longest, pathBelow(holder, file) ? holder.native().size() : 0);
      return longest;
    };
    if (!input.spool && closeness(catalogs) > closeness(paths)) names.insert(input.name);
  }
  return names;
}

}  // namespace

Workspace openWorkspace(const WorkspaceRequest& request) {
  std::optional<Checkout> checkout;
  if (request.tracked || !request.base.empty())
    checkout.emplace(request.base.empty() ? "--tracked" : "--base");
  const Path top =
      checkout ? checkout->top() : findRepositoryRoot().value_or(std::filesystem::current_path());
  std::optional<Snapshot> commit;
  if (!request.base.empty()) commit.emplace(*checkout, checkout->mergeBase(request.base));

  // The change's own settings are read even where they do not count, so that broken ones are never merged.
  const Settings next = loadSettings(request.settings, top, nullptr);
  Workspace workspace{commit ? loadSettings(request.settings, top, &*commit) : next};
  const Config& config = workspace.settings.config;
  Lister lister(request, top, config, checkout ? &*checkout : nullptr);
  if (commit) {
    workspace.base = {*commit, lister.filesAt(*commit), lister.catalogAt(*commit),
                      gateChanges(workspace.settings, next), next.baseline};
    lister.dropMissingCatalogs(next.config);
  }
  workspace.files = lister.workingFiles();
  workspace.catalog = lister.workingCatalog();
  workspace.catalogued = cataloguedFiles(request, workspace.files.found);
  workspace.whole = checkout || workspace.files.required;
  workspace.partial = !config.directory.empty() &&
                      std::none_of(request.paths.begin(), request.paths.end(), [&](const std::string& path) {
                        return pathBelow(anchoredPath(path, top), config.directory);
                      });
  return workspace;
}

}  // namespace ki
