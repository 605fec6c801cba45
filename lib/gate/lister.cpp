#include "gate/lister.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"

namespace ki {

Lister::Lister(const WorkspaceRequest& request, const WorkingDirectory& here, const Config& config,
               const WorkingTree* tree)
    : request_(request), here_(here), config_(config), catalog_(request.catalog) {
  if (tree != nullptr) tracked_ = tree->trackedFiles();
  for (const Path& path : config.catalog) catalog_.push_back(catalogName(path, here));
}

FileSet Lister::workingFiles() const {
  FileSet files{.usedPatterns = std::vector<bool>(config_.records.patterns().size())};
  std::vector<std::string> plain;
  for (const std::string& path : request_.paths) {
    std::error_code ignored;
    const bool directory = path != "-" && std::filesystem::is_directory(path, ignored);
    if (request_.tracked || !request_.base.empty()) requireInRepository(path, directory);
    if (directory && (request_.tracked || !config_.directory.empty() || config_.baseline)) {
      addWorkingFiles(Scope(path, here_, config_), tracked(), files, !request_.base.empty());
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

std::vector<Input> Lister::listCatalogs(const std::vector<std::string>& paths) const {
  FileSet files;
  for (const std::string& path : paths) {
    const size_t before = files.found.inputs.size();
    if (request_.tracked) addWorkingFiles(Scope(path, here_, unconfigured_), &tracked_, files);
    if (files.found.inputs.size() == before)
      std::ranges::copy(wholeCatalog(path), std::back_inserter(files.found.inputs));
  }
  sortInputs(files.found.inputs);
  return std::move(files.found.inputs);
}

const std::vector<Input>& Lister::wholeCatalog(const std::string& path) const {
  const auto [entry, isNew] = wholeCatalogs_.try_emplace(path);
  if (isNew) entry->second = discover({path}).inputs;
  return entry->second;
}

std::vector<Input> Lister::filesAt(const CommitFiles& commit) const {
  std::vector<Scope> scopes;
  for (const std::string& path : request_.paths) {
    const std::string& name = path == "-" ? request_.stdinName : path;
    if (!name.empty()) scopes.emplace_back(name, here_, config_);
  }
  return committedFiles(scopes, commit);
}

std::optional<std::vector<Input>> Lister::committedCatalog(const std::string& path,
                                                           const CommitFiles& commit) const {
  const Scope scope(path, here_, unconfigured_);
  std::vector<Input> found = withBytes(committedFiles({scope}, commit), commit);
  const auto isInside = [&](const Path& file) { return pathBelow(scope.root(), file).has_value(); };
  if (found.empty() && std::ranges::none_of(tracked_, isInside)) return {};
  return found;
}

std::vector<Input> Lister::catalogAt(const CommitFiles& commit) const {
  std::vector<Input> inputs;
  for (const std::string& path : catalog_) {
    auto found = committedCatalog(path, commit);
    if (!found && std::filesystem::exists(path)) found = wholeCatalog(path);
    if (found) inputs.insert(inputs.end(), found->begin(), found->end());
  }
  sortInputs(inputs);
  return inputs;
}

std::vector<GateChange> Lister::catalogChanges(const CommitFiles& commit) const {
  // git may convert line ends on checkout.
  const auto plain = [](const Input& input) { return withLineFeeds(rawBytes(input)); };
  std::vector<GateChange> changes;
  for (const std::string& path : catalog_) {
    const bool configured = std::ranges::count(config_.catalog, here_.absolute(path)) > 0;
    const auto committed = configured ? committedCatalog(path, commit) : std::nullopt;
    if (!committed) continue;
    std::map<std::string_view, const Input*> before;
    for (const Input& input : *committed) before.emplace(input.name, &input);
    for (const Input& input : std::filesystem::exists(path) ? listCatalogs({path}) : std::vector<Input>()) {
      const auto old = before.extract(input.name);
      if (!old || plain(*old.mapped()) != plain(input))
        changes.push_back({"catalog", old ? "edits" : "adds", input.name, true});
    }
    for (const auto& [name, input] : before) changes.push_back({"catalog", "removes", input->name, true});
  }
  return changes;
}

void Lister::dropMissingCatalogs(const Config& next) {
  std::erase_if(catalog_, [&](const std::string& path) {
    const auto names = [&](const Config& config) {
      return std::count(config.catalog.begin(), config.catalog.end(), here_.absolute(path)) > 0;
    };
    return names(config_) && !names(next) && !std::filesystem::exists(path);
  });
}

void Lister::requireInRepository(const std::string& path, bool directory) const {
  if (path == "-" || !std::filesystem::exists(path)) return;
  const Path absolute = here_.anchored(path);
  if (!pathBelow(here_.top, absolute)) {
    throw Error("{} is outside the repository in {}; run kilint from the repository that holds it", path,
                here_.top.string());
  }
  if (directory && std::filesystem::canonical(absolute) != absolute)
    throw Error("{} leads through a symbolic link, which git does not follow; name the directory itself",
                path);
  if (request_.tracked && !directory && !listsPath(tracked_, absolute))
    throw Error("{} is not tracked by git; add it, or leave --tracked out", path);
}

}  // namespace ki
