#include "sources/kernelbench/repository.h"

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/file.h"
#include "document/limits.h"

namespace ki::kernelbench {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIsLink = "it is a symbolic link, which could lead out of the checkout";

bool isSourcePath(std::string_view path) {
  return isModulePath(path) || TimingFileId::parse(path);
}

/// The names in a folder. Nothing where it is missing or no folder.
std::vector<std::string> namesIn(const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) return {};
  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (std::string name = entry->path().filename(); !name.starts_with('.')) names.push_back(std::move(name));
  }
  if (error) throw systemError("read", folder.string(), error.value());
  return names;
}

}  // namespace

Repository::Repository(std::string directory)
    : directory_(std::move(directory)), git_(Git::rootedAt(directory_)) {
  if (std::error_code error; !fs::is_directory(directory_, error)) {
    throw systemError("read", directory_, error ? error.value() : ENOTDIR);
  }
  if (git_) head_ = git_->resolveCommit("HEAD").value_or("");
  if (head_.empty()) git_.reset();
  hasHistory_ = git_ && !git_->isShallow();
  const auto isModule = [](const auto& entry) { return isModulePath(entry.first); };
  if (git_ ? std::none_of(tree(head_).begin(), tree(head_).end(), isModule)
           : pathsOnDisk(kModuleFolder).empty()) {
    throw ForeignFolder("{} is not a KernelBench checkout: {} has no {}/level<1-3>/<problem>.py", directory_,
                        git_ ? "its HEAD" : "it", kModuleFolder);
  }
}

const std::map<std::string, TreeEntry>& Repository::tree(const std::string& commit) {
  if (const auto known = trees_.find(commit); known != trees_.end()) return known->second;
  std::map<std::string, TreeEntry> files;
  for (const TreeEntry& entry :
       git_->listTree(commit, {std::string(kModuleFolder), std::string(kTimingFolder)})) {
    if (isSourcePath(entry.path)) files.emplace(entry.path, entry);
  }
  return trees_.emplace(commit, std::move(files)).first->second;
}

RepositoryFiles Repository::filesAt(const std::string& commit) {
  std::vector<std::string> unread;
  for (const auto& [path, entry] : tree(commit)) {
    if (!blobs_.contains(entry.blob)) unread.push_back(entry.blob);
  }
  std::vector<std::string> contents = git_->readBlobs(unread);
  for (size_t i = 0; i < unread.size(); ++i) {
    blobs_[unread[i]] = std::make_shared<const std::string>(std::move(contents[i]));
  }
  RepositoryFiles files;
  for (const auto& [path, entry] : tree(commit)) {
    files[path] =
        entry.isLink ? RepositoryFile{obstacle(kIsLink), true} : RepositoryFile{blobs_[entry.blob], true};
  }
  for (const std::string& path : pathsOnDisk(kTimingFolder)) {
    if (!files.contains(path) && !tree(head_).contains(path)) files[path] = readFromDisk(path);
  }
  return files;
}

RepositoryFiles Repository::filesOnDisk() const {
  RepositoryFiles files;
  for (const std::string_view folder : {kModuleFolder, kTimingFolder}) {
    for (const std::string& path : pathsOnDisk(folder)) files[path] = readFromDisk(path);
  }
  return files;
}

std::vector<std::string> Repository::pathsOnDisk(std::string_view folder) const {
  std::vector<std::string> paths;
  for (const std::string& group : namesIn(fs::path(directory_) / folder)) {
    for (const std::string& name : namesIn(fs::path(directory_) / folder / group)) {
      std::string path = fmt::format("{}/{}/{}", folder, group, name);
      if (isSourcePath(path)) paths.push_back(std::move(path));
    }
  }
  return paths;
}

RepositoryFile Repository::readFromDisk(const std::string& path) const {
  fs::path full = directory_;
  std::error_code error;
  for (const fs::path& step : fs::path(path)) {
    if (fs::is_symlink(full /= step, error)) return {obstacle(kIsLink)};
  }
  if (!fs::is_regular_file(full, error)) return {obstacle("it is not a regular file")};
  if (fs::file_size(full, error) > kMaxFileBytes) return {obstacle("it is over 64 MiB")};
  return {std::make_shared<const std::string>(readFile(full))};
}

const std::string& Repository::blob(const std::string& id) {
  std::shared_ptr<const std::string>& content = blobs_[id];
  if (!content) content = std::make_shared<const std::string>(std::move(git_->readBlobs({id})[0]));
  return *content;
}

std::string Repository::blobAt(const std::string& commit, const std::string& path) {
  const auto& files = tree(commit);
  const auto file = files.find(path);
  return file == files.end() ? "" : file->second.blob;
}

}  // namespace ki::kernelbench
