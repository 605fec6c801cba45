#include "lint/repository/file_sets.h"

#include <algorithm>

#include "base/error.h"

namespace ki {
namespace {

namespace fs = std::filesystem;

std::vector<Path> walkScope(const Scope& scope) {
  std::vector<Path> files;
  for (std::vector<Path> pending = {scope.root()}; !pending.empty();) {
    const Path directory = std::move(pending.back());
    pending.pop_back();
    std::error_code error;
    for (fs::directory_iterator entry(directory, error); !error && entry != end(entry);
         entry.increment(error)) {
      std::error_code ignored;
      if (entry->is_symlink(ignored) || !entry->is_directory(ignored)) {
        files.push_back(entry->path());
      } else if (scope.enters(entry->path())) {
        pending.push_back(entry->path());
      }
    }
    if (error) throw systemError("read", scope.nameOf(directory), error.value());
  }
  return files;
}

bool leadsToFileInside(const Path& link, const Path& root) {
  std::error_code error;
  const Path target = fs::canonical(link, error);
  return !error && fs::is_regular_file(target, error) && pathBelow(fs::canonical(root), target);
}

void addWorkingFile(const Scope& scope, const Path& file, FileSet& files) {
  const Scope::Role role = scope.roleOf(file);
  if (role == Scope::Role::leftOut) return;
  std::error_code error;
  const fs::file_status status = fs::symlink_status(file, error);
  if (status.type() == fs::file_type::not_found) return;  // It is in the index, and was deleted since.
  std::string name = scope.nameOf(file);
  if (error) throw systemError("read", name, error.value());
  const bool required = role == Scope::Role::record;
  files.required = files.required || required;
  if (fs::is_regular_file(status) || (fs::is_symlink(status) && leadsToFileInside(file, scope.root()))) {
    files.found.inputs.push_back({std::move(name), required});
  } else {
    (required ? files.unreadRecords : files.found.passedOver).push_back(std::move(name));
  }
}

}  // namespace

void addWorkingFiles(const Scope& scope, const std::vector<Path>* tracked, FileSet& files) {
  const std::vector<Path> walked = tracked == nullptr ? walkScope(scope) : std::vector<Path>();
  for (const Path& file : tracked == nullptr ? walked : *tracked) addWorkingFile(scope, file, files);
}

std::vector<Input> committedFiles(const std::vector<Scope>& scopes, const Snapshot& commit) {
  std::vector<Input> inputs;
  std::vector<Path> paths;
  for (const Path& file : commit.files()) {
    for (const Scope& scope : scopes) {
      const Scope::Role role = scope.roleOf(file);
      if (role == Scope::Role::leftOut) continue;
      if (file != scope.root() && !pathBelow(scope.root(), commit.targetOf(file))) continue;
      inputs.push_back({scope.nameOf(file), role == Scope::Role::record});
      paths.push_back(file);
    }
  }
  std::vector<std::string> contents = commit.read(paths);
  for (size_t index = 0; index < inputs.size(); ++index)
    inputs[index].bytes = std::make_shared<const std::string>(std::move(contents[index]));
  sortInputs(inputs);
  return inputs;
}

void sortInputs(std::vector<Input>& inputs) {
  std::stable_sort(inputs.begin(), inputs.end(), [](const Input& a, const Input& b) {
    return a.name == b.name ? a.named && !b.named : a.name < b.name;
  });
  const auto same = [](const Input& a, const Input& b) { return a.name == b.name; };
  inputs.erase(std::unique(inputs.begin(), inputs.end(), same), inputs.end());
}

}  // namespace ki
