#include "git/working_tree.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <unordered_set>

#include "base/error.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "base/wording.h"
#include "identity/sha256.h"

namespace ki {
namespace {

constexpr std::string_view kDeepenHelp =
    "this clone is shallow: set \"fetch-depth: 0\" on actions/checkout, or run git fetch --unshallow";

/// The content of a plain file, if it is the blob with this id. That is many times quicker than asking git.
std::optional<std::string> readIfBlob(const Path& file, std::string_view id) {
  constexpr off_t kLargest = 1 << 20;  // For a larger one, starting git is the lesser cost.
  struct stat status {};
  if (::lstat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > kLargest ||
      ::access(file.c_str(), R_OK) != 0)
    return {};
  std::string content = readFile(file);
  return isGitBlob(content, id) ? std::optional(std::move(content)) : std::nullopt;
}

/// Where to ask git for the top. In a linked worktree a hook is given GIT_DIR and no GIT_WORK_TREE, and git
/// then takes any working directory for the top.
Path startOfSearch(const WorkingDirectory& here) {
  const auto given = environmentVariable("GIT_DIR");
  const auto own = given && !environmentVariable("GIT_WORK_TREE") ? Git::rootedAt(here.top) : std::nullopt;
  if (!given || !own) return here.path;
  std::error_code ignored;
  const Path directory(trim(own->run({{"rev-parse", "--absolute-git-dir"}})));
  return std::filesystem::equivalent(directory, here.top / *given, ignored) ? here.top : here.path;
}

Path workingTreeTop(const WorkingDirectory& here, std::string_view flag) {
  try {
    const std::string line = Git(startOfSearch(here)).run({{"rev-parse", "--show-toplevel"}});
    return normalPath(line.substr(0, line.rfind('\n')));
  } catch (const Error& error) {
    if (!contains(error.what(), "not a git repository")) throw Error("{}: {}", flag, error.what());
    throw Error("{0} needs a git repository, and {1} is in none; run it in a clone, or leave {0} out", flag,
                here.path.string());
  }
}

}  // namespace

WorkingTree::WorkingTree(const WorkingDirectory& here, std::string_view flag)
    : here_{here.path, workingTreeTop(here, flag)}, git_(top()) {}

std::vector<Path> WorkingTree::trackedFiles() const {
  const std::string listing = git_.run({{"ls-files", "-z", "--stage"}});
  std::vector<Path> files;
  for (const std::string_view row : split(listing, '\0')) {  // <mode> <id> <stage>\t<path>
    if (!row.empty()) files.push_back(top() / row.substr(row.find('\t') + 1));
  }
  files.erase(std::unique(files.begin(), files.end()), files.end());  // A conflict has a row for each side.
  return files;
}

std::set<Path> WorkingTree::sparseFiles() const {
  const std::string listing = git_.run({{"ls-files", "-z", "-t"}});
  std::set<Path> files;
  for (std::string_view row : split(listing, '\0')) {
    if (takePrefix(row, "S ")) files.insert(top() / row);
  }
  return files;
}

void WorkingTree::requireOneMeaning(const std::string& revision) const {
  const std::string name = revision.substr(0, std::min(revision.find_first_of("~^"), revision.find("@{")));
  const std::vector<std::string> full = {"refs/tags/" + name, "refs/heads/" + name, "refs/remotes/" + name};
  const std::string listing = git_.run({{"for-each-ref", "--format=%(refname)"}, full});
  std::vector<std::string> found;
  for (const std::string_view line : split(listing, '\n')) {
    if (std::ranges::count(full, line) > 0) found.emplace_back(line);
  }
  if (found.size() > 1) throw Error("--base: {} is ambiguous; write {}", quote(name), listOf(found, "or"));
}

std::vector<std::string> WorkingTree::mergeBases(const std::string& revision) const {
  const auto remedy = [&](std::string_view otherwise) { return git_.isShallow() ? kDeepenHelp : otherwise; };
  const auto head = git_.resolveCommit("HEAD");
  if (!head) throw Error("--base needs a commit to compare from, and this branch has none; commit first");
  const auto other = git_.resolveCommit(revision);
  if (!other) {
    throw Error(
        "--base: {} is no commit of this repository; {}", quote(revision),
        remedy("check the name, or fetch it (in CI a branch is origin/NAME, with \"fetch-depth: 0\")"));
  }
  requireOneMeaning(revision);
  std::vector<std::string> commits = {*other, *head};
  const Path merging = top() / trim(git_.run({{"rev-parse", "--git-path", "MERGE_HEAD"}}));
  const std::string merged = exists(merging) ? readFile(merging) : "";
  for (std::string_view rest = trim(merged); !rest.empty();) commits.emplace_back(takeLine(rest));
  try {
    const std::string listing = git_.run({{"merge-base", "--all"}, commits});
    const std::vector<std::string_view> bases = split(trim(listing), '\n');
    return {bases.begin(), bases.end()};
  } catch (const Error& error) {
    if (!std::string_view(error.what()).ends_with("status 1")) throw;
    throw Error("--base: {} and HEAD have no commit in common; {}", quote(revision),
                remedy("name the branch that this one started from"));
  }
}

CommitFiles::CommitFiles(const WorkingTree& tree, std::string commit, size_t jobs)
    : tree_(tree), commit_(std::move(commit)), jobs_(jobs) {
  std::vector<Path> links;
  std::vector<std::string> linkBlobs;
  std::vector<TreeEntry> entries = tree.git().listTree(commit_);
  for (const TreeEntry& entry : entries) {
    if (!entry.isLink) continue;
    links.push_back(tree.top() / entry.path);
    linkBlobs.push_back(entry.blob);
  }
  std::erase_if(entries, [](const TreeEntry& entry) { return entry.isLink; });
  if (!std::ranges::is_sorted(entries, {}, &TreeEntry::path))
    std::ranges::stable_sort(entries, {}, &TreeEntry::path);
  entries_ = std::make_shared<const std::vector<TreeEntry>>(std::move(entries));
  const std::vector<std::string> targets = readBlobs(linkBlobs);
  for (size_t index = 0; index < links.size(); ++index)
    links_.emplace(links[index], normalPath(links[index].parent_path() / targets[index]));
}

void CommitFiles::forEachFile(
    const std::function<void(const Path&, std::shared_ptr<const std::string>)>& visit) const {
  const std::string top = tree_.top() / "";
  for (const TreeEntry& entry : *entries_) visit(top + entry.path, {entries_, &entry.blob});
  for (const auto& [path, target] : links_) {
    if (const std::string* blob = blobOf(path)) visit(path, {entries_, blob});
  }
}

Path CommitFiles::targetOf(Path file) const {
  for (int followed = 0; followed < kMostLinks && !links_.empty(); ++followed) {
    Path link = file;
    while (link.has_relative_path() && !links_.contains(link)) link = link.parent_path();
    if (!links_.contains(link)) break;
    file = link == file ? links_.at(link) : links_.at(link) / file.lexically_relative(link);
  }
  return file;
}

const std::string* CommitFiles::blobOf(const Path& file) const {
  const auto path = pathBelow(tree_.top(), targetOf(file));
  if (!path) return nullptr;
  const auto found = std::ranges::lower_bound(*entries_, *path, {}, &TreeEntry::path);
  return found == entries_->end() || found->path != *path ? nullptr : &found->blob;
}

std::vector<std::string> CommitFiles::read(const std::vector<Path>& files) const {
  std::vector<const std::string*> blobs(files.size());
  std::ranges::transform(files, blobs.begin(), [&](const Path& file) { return blobOf(file); });
  return contentsOf(files, blobs);
}

void CommitFiles::fill(std::span<Input* const> inputs) const {
  std::vector<Path> files;
  std::vector<const std::string*> blobs;
  for (const Input* input : inputs) {
    files.push_back(tree_.here().absolute(input->name));
    blobs.push_back(input->blob.get());
  }
  std::vector<std::string> contents = contentsOf(files, blobs);
  for (size_t index = 0; index < inputs.size(); ++index)
    inputs[index]->bytes = std::make_shared<const std::string>(std::move(contents[index]));
}

std::vector<std::string> CommitFiles::contentsOf(const std::vector<Path>& files,
                                                 const std::vector<const std::string*>& blobs) const {
  std::vector<std::string> contents(files.size());
  std::vector<std::optional<std::string>> onDisk(files.size());
  parallelFor(files.size(), jobs_, [&](size_t index, size_t /*worker*/) {
    onDisk[index] = readIfBlob(files[index], *blobs[index]);
  });
  std::vector<size_t> changed;
  std::vector<std::string> ids;
  for (size_t index = 0; index < files.size(); ++index) {
    if (auto& same = onDisk[index]) {
      contents[index] = std::move(*same);
    } else {
      changed.push_back(index);
      ids.push_back(*blobs[index]);
    }
  }
  std::vector<std::string> fromGit = readBlobs(ids);
  for (size_t index = 0; index < changed.size(); ++index)
    contents[changed[index]] = std::move(fromGit[index]);
  for (size_t index = 0; index < files.size(); ++index) {
    if (isLfsPointer(contents[index])) contents[index] = largeFile(files[index], contents[index]);
  }
  return contents;
}

std::unordered_set<std::string> CommitFiles::unchanged(const std::vector<Path>& files) const {
  std::vector<uint8_t> matches(files.size());
  parallelFor(files.size(), jobs_, [&](size_t index, size_t /*worker*/) {
    const std::string* id = blobOf(files[index]);
    matches[index] = id != nullptr && readIfBlob(files[index], *id) ? 1 : 0;
  });
  std::unordered_set<std::string> same;
  // Large files, and those in Git LFS, are compared by their content.
  std::vector<Path> doubtful;
  for (size_t index = 0; index < files.size(); ++index) {
    const Path& file = files[index];
    std::error_code ignored;
    if (matches[index] == 1 || (!has(file) && !exists(std::filesystem::symlink_status(file, ignored)))) {
      same.insert(file);
    } else if (has(file) && is_regular_file(std::filesystem::symlink_status(file, ignored))) {
      doubtful.push_back(file);
    }
  }
  const std::vector<std::string> contents = read(doubtful);
  for (size_t index = 0; index < doubtful.size(); ++index) {
    if (contents[index] == readFile(doubtful[index])) same.insert(doubtful[index]);
  }
  return same;
}

std::vector<std::string> CommitFiles::readBlobs(const std::vector<std::string>& ids) const {
  try {
    return tree_.git().readBlobs(ids);
  } catch (const Error&) {
    const std::string settings = tree_.git().run({{"config", "--list", "--name-only"}});
    if (!contains(settings, ".promisor\n") && !contains(settings, "extensions.partialclone\n")) throw;
    throw Error(
        "--base: this is a partial clone, and lacks files of the base; fetch them with: git diff --stat {}",
        commit_);
  }
}

std::string CommitFiles::largeFile(const Path& file, std::string_view pointer) const {
  const size_t start = pointer.find("\noid ");
  std::string_view rest = start == std::string_view::npos ? "" : pointer.substr(start + 5);
  const auto digest = Digest::parse(takeLine(rest));
  if (!digest) return std::string(pointer);
  const std::string id = digest->text().substr(Digest::kPrefix.size());
  if (store_.empty()) store_ = tree_.top() / trim(tree_.git().run({{"rev-parse", "--git-common-dir"}}));
  for (const Path& copy : {file, store_ / "lfs/objects" / id.substr(0, 2) / id.substr(2, 2) / id}) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(copy, ignored)) continue;
    if (std::string content = readFile(copy); sha256(content) == *digest) return content;
  }
  throw Error(
      "--base: {} is in Git LFS, and its content at the base is not here; run git lfs fetch origin {}",
      tree_.here().shown(file), commit_);
}

}  // namespace ki
