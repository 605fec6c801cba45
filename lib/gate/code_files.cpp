#include "gate/code_files.h"

#include <map>
#include <set>
#include <utility>

#include "analysis/additions.h"
#include "analysis/code.h"
#include "base/file.h"
#include "base/strings.h"
#include "identity/sha256.h"
#include "identity/tree_digest.h"

namespace ki {
namespace {

/// A file that a run needs in order to be rerun.
struct NeededFile {
  std::string name;
  Digest digest;
  bool isReference = false;
};

std::vector<NeededFile> codeNeededBy(const Run& run) {
  const Implementation* implementation = run.implementation();
  if (implementation == nullptr || !implementation->code) return {};
  return {{Path(implementation->fileName.view()).filename(), *implementation->code}};
}

std::vector<NeededFile> filesNeededBy(const Run& run) {
  std::vector<NeededFile> files = codeNeededBy(run);
  // While a bundle's list is there, artifact-mismatch guards the files on it.
  if (const auto tree =
          run.implementation() == nullptr ? std::nullopt : Digest::parse(run.implementation()->tree))
    files.push_back({std::string(kChecksumsFile), *tree});
  if (const auto reference = referenceOf(run))
    files.push_back({Path(reference->uri).filename(), reference->digest, true});
  return files;
}

/// The files of one version of the repository. They are listed at the first question, and each is read only
/// once a file of its name is asked for.
class FileFinder {
 public:
  /// As text, since a Path keeps each of its parts, and takes several times the memory.
  using List = std::function<std::vector<std::string>()>;
  using Read = std::function<std::vector<std::string>(const std::vector<Path>&)>;

  FileFinder(List list, Read read) : list_(std::move(list)), read_(std::move(read)) {}

  /// A file with that content for which `counts` holds.
  std::optional<Path> find(const NeededFile& needed, const std::function<bool(const Path&)>& counts) {
    if (list_) {
      for (std::string& file : std::exchange(list_, nullptr)()) {
        if (file.ends_with(".py")) unread_[std::string(kAnyModule)].push_back(file);
        std::vector<std::string>& namesakes = unread_[file.substr(file.rfind('/') + 1)];
        namesakes.push_back(std::move(file));
      }
    }
    auto found = findAmong(needed.name, needed.digest, counts);
    return found || !needed.isReference ? found : findAmong(std::string(kAnyModule), needed.digest, counts);
  }

 private:
  /// No file has this name.
  static constexpr std::string_view kAnyModule = "/.py";

  std::optional<Path> findAmong(const std::string& name, const Digest& digest,
                                const std::function<bool(const Path&)>& counts) {
    if (const auto entry = unread_.extract(name)) {
      const std::vector<Path> paths(entry.mapped().begin(), entry.mapped().end());
      const std::vector<std::string> contents = read_(paths);
      for (size_t index = 0; index < contents.size(); ++index) {
        // git may convert line ends on checkout.
        for (const Digest& own : std::set{sha256(contents[index]), sha256(withLineFeeds(contents[index]))})
          known_[{name, own}].push_back(paths[index]);
      }
    }
    const std::vector<Path>& files = known_[{name, digest}];
    const auto found = std::ranges::find_if(files, counts);
    return found == files.end() ? std::nullopt : std::optional(*found);
  }

  List list_;
  Read read_;
  std::map<std::string, std::vector<std::string>> unread_;
  std::map<std::pair<std::string, Digest>, std::vector<Path>> known_;
};

std::vector<std::string> workingFilesOf(const Workspace& workspace) {
  GitCall call{{"ls-files", "-z", "--cached"}};
  if (!workspace.base->isTrackedOnly)
    call.command.insert(call.command.end(), {"--others", "--exclude-standard"});
  const std::string listing = Git(workspace.here.top).run(call);
  std::vector<std::string> files;
  for (const std::string_view name : split(listing, '\0')) {
    if (!name.empty()) files.push_back(workspace.here.top / name);
  }
  return files;
}

/// What is no plain file inside the repository reads as empty.
std::vector<std::string> readPlainFiles(const std::vector<Path>& files, const Path& top) {
  const Path root = std::filesystem::canonical(top);
  std::vector<std::string> contents;
  for (const Path& file : files) {
    std::error_code error;
    const Path target = std::filesystem::canonical(file, error);
    const bool isPlain = !error && pathBelow(root, target) && is_regular_file(target, error);
    contents.push_back(isPlain ? readFile(target) : "");
  }
  return contents;
}

std::vector<std::string> filesOfCommit(const CommitFiles& commit) {
  std::vector<std::string> files;
  commit.forEachFile([&](const Path& file, const auto& /*blob*/) { files.push_back(file); });
  return files;
}

class CodeSearch {
 public:
  CodeSearch(const Workspace& workspace, const Catalog& base)
      : workspace_(workspace),
        base_(base),
        commit_(workspace.base->commits.front()),
        before_([this] { return filesOfCommit(commit_); },
                [this](const auto& files) { return commit_.read(files); }),
        now_([this] { return workingFilesOf(workspace_); },
             [this](const auto& files) { return readPlainFiles(files, workspace_.here.top); }) {}

  std::optional<LostCode> lossOf(const Run& run, const NeededFile& needed) {
    const auto amongRecords = [&](const Path& file) { return isAmongRecords(file, run); };
    if (now_.find(needed, amongRecords)) return {};
    if (const auto file = before_.find(needed, amongRecords)) {
      // The run's own folder may have moved.
      if (workspace_.settings.config.records.empty() && now_.find(needed, anywhere)) return {};
      return LostCode{&run, workspace_.here.shown(*file), needed.isReference, true};
    }
    if (isPinned(run) || now_.find(needed, anywhere)) return {};
    const auto file = before_.find(needed, anywhere);
    return file ? std::optional(LostCode{&run, workspace_.here.shown(*file), needed.isReference})
                : std::nullopt;
  }

  bool lacksCodeOf(const Run& run) {
    return !isPinned(run) && std::ranges::any_of(codeNeededBy(run), [&](const NeededFile& needed) {
      return !now_.find(needed, anywhere);
    });
  }

 private:
  static bool anywhere(const Path& /*file*/) { return true; }
  static bool isPinned(const Run& run) {
    return run.implementation() != nullptr && !run.implementation()->commit.empty();
  }

  /// Where the configuration lists no records, the run's own folder stands for them.
  bool isAmongRecords(const Path& file, const Run& published) const {
    const Config& config = workspace_.settings.config;
    if (config.records.empty())
      return file.parent_path() ==
             workspace_.here.absolute(base_.files()[published.origin.file].input.name).parent_path();
    const auto relative = pathBelow(config.directory, file);
    return relative && config.records.covers(*relative);
  }

  const Workspace& workspace_;
  const Catalog& base_;
  const CommitFiles& commit_;
  FileFinder before_;
  FileFinder now_;
};

}  // namespace

CodeEvidence findCodeOfRuns(const Workspace& workspace, const Catalog& base, const Catalog& head) {
  CodeEvidence evidence;
  CodeSearch search(workspace, base);
  std::set<std::pair<Digest, Digest>> seen;
  std::set<std::string> reported;
  for (const Run* run : base.all<Run>(true)) {
    // A run that is gone has a finding of its own.
    if (run->withdrawn != nullptr || head.find(run->digest) == nullptr ||
        !seen.emplace(run->references[Run::kImplementation].digest, run->references[Run::kWorkload].digest)
             .second)
      continue;
    for (const NeededFile& needed : filesNeededBy(*run)) {
      if (auto lost = search.lossOf(*run, needed); lost && reported.insert(lost->path).second)
        evidence.lost.push_back(std::move(*lost));
    }
  }
  for (const Run* run : head.all<Run>(true)) {
    if (isAddedTo(base, *run) && search.lacksCodeOf(*run)) evidence.absent.push_back(run);
  }
  return evidence;
}

}  // namespace ki
