#include "gate/file_sets.h"

#include <algorithm>

#include "base/error.h"

namespace ki {
namespace {

namespace fs = std::filesystem;

std::vector<Path> walkScope(const Scope& scope, bool forChange) {
  std::vector<Path> files;
  for (std::vector<Path> pending = {scope.root()}; !pending.empty();) {
    const Path directory = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(directory, error); !error && entry != end(entry);
         entry.increment(error)) {
      std::error_code ignored;
      if (entry->is_symlink(ignored) || !entry->is_directory(ignored) ||
          (forChange && exists(entry->path() / ".git", ignored) &&
           scope.roleOf(entry->path()) == Scope::Role::record)) {
        files.push_back(entry->path());
      } else if (scope.enters(entry->path()) || (forChange && scope.hides(entry->path()))) {
        pending.push_back(entry->path());
      }
    }
    if (error) throw systemError("read", scope.nameOf(directory), error.value());
  }
  return files;
}

/// A link is read only if a commit would read it the same: through no linked directory, to a file that git
/// has.
bool leadsToFileInside(const Path& link, const Path& root, const std::vector<Path>* tracked) {
  std::error_code error;
  const Path target = fs::canonical(link, error);
  if (error || !fs::is_regular_file(target, error) || !pathBelow(fs::canonical(root), target)) return false;
  if (link == root) return true;
  Path step = fs::canonical(link.parent_path()) / link.filename();
  for (int followed = 0; followed < kMostLinks && fs::is_symlink(step, error); ++followed) {
    step = (step.parent_path() / fs::read_symlink(step)).lexically_normal();
  }
  return step == target && (tracked == nullptr || listsPath(*tracked, target));
}

/// Records that are only left out of the working tree are not deleted, and cannot be checked either.
void refuseSparseCheckout(const Scope& scope, const std::vector<Path>& absent) {
  const std::set<Path> sparse = WorkingTree(scope.here(), "--tracked").sparseFiles();
  for (const Path& file : absent) {
    if (!sparse.contains(file)) continue;
    throw Error(
        "{} is outside this sparse checkout; add it with git sparse-checkout, or name only the paths that "
        "are here",
        scope.nameOf(file));
  }
}

/// False if the file is in the index, and not on the disk.
bool addWorkingFile(const Scope& scope, const Path& file, const std::vector<Path>* tracked, FileSet& files) {
  const Scope::Role role = scope.roleOf(file);
  scope.markPatterns(file, files.usedPatterns);
  if (role == Scope::Role::hidden) files.hidden.push_back(file);
  if (role == Scope::Role::leftOut || role == Scope::Role::hidden) return true;
  std::error_code error;
  const fs::file_status status = fs::symlink_status(file, error);
  if (status.type() == fs::file_type::not_found) return false;
  std::string name = scope.nameOf(file);
  if (error) throw systemError("read", name, error.value());
  const bool required = role == Scope::Role::record;
  files.required = files.required || required;
  if (fs::is_regular_file(status) ||
      (fs::is_symlink(status) && leadsToFileInside(file, scope.root(), tracked))) {
    files.found.inputs.push_back({std::move(name), required});
  } else {
    (required ? files.unreadRecords : files.found.passedOver).push_back(std::move(name));
  }
  return true;
}

}  // namespace

void addWorkingFiles(const Scope& scope, const std::vector<Path>* tracked, FileSet& files, bool forChange) {
  const std::vector<Path> walked = tracked == nullptr ? walkScope(scope, forChange) : std::vector<Path>();
  std::vector<Path> absent;
  for (const Path& file : tracked == nullptr ? walked : *tracked) {
    if (!addWorkingFile(scope, file, tracked, files)) absent.push_back(file);
  }
  if (tracked != nullptr && !absent.empty()) refuseSparseCheckout(scope, absent);
}

std::vector<Input> configuredRecords(const Config& config, const WorkingDirectory& here,
                                     const std::vector<Path>* tracked) {
  if (config.records.empty()) return {};
  FileSet files;
  addWorkingFiles(Scope(here.shown(config.directory), here, config), tracked, files);
  std::erase_if(files.found.inputs, [](const Input& input) { return !input.named; });
  // A file among them that is no record, such as a log, is not this request's concern.
  for (Input& input : files.found.inputs) input.named = false;
  sortInputs(files.found.inputs);
  return std::move(files.found.inputs);
}

std::vector<Input> committedFiles(const std::vector<Scope>& scopes, const CommitFiles& commit) {
  std::vector<Input> inputs;
  commit.forEachFile([&](const Path& file, const std::shared_ptr<const std::string>& blob) {
    for (const Scope& scope : scopes) {
      const Scope::Role role = scope.roleOf(file);
      if (role == Scope::Role::leftOut || role == Scope::Role::hidden) continue;
      if (commit.isLink(file) && file != scope.root() && !pathBelow(scope.root(), commit.targetOf(file)))
        continue;
      inputs.push_back({.name = scope.nameOf(file), .named = role == Scope::Role::record, .blob = blob});
    }
  });
  sortInputs(inputs);
  return inputs;
}

std::vector<Input> withBytes(std::vector<Input> files, const CommitFiles& commit) {
  std::vector<Input*> unread;
  for (Input& file : files) {
    if (!file.bytes) unread.push_back(&file);
  }
  commit.fill(unread);
  return files;
}

}  // namespace ki
