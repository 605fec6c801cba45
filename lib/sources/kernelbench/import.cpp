#include "sources/kernelbench/import.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"

namespace ki::kernelbench {
namespace {

std::string commitToCite(const Checkout& checkout, const ImportRequest& options) {
  if (checkout.git() == nullptr) {
    if (!options.commit || !isCommitId(*options.commit) || !options.observedAt) {
      throw Error("{} has no git history: give --commit with all 40 digits of its commit, and --observed-at",
                  checkout.directory());
    }
    return *options.commit;
  }
  const auto commit = options.commit ? checkout.git()->resolveCommit(*options.commit) : checkout.head();
  if (!commit) throw Error("{} has no commit {}", checkout.directory(), quote(*options.commit));
  return *commit;
}

/// Git may turn LF into CRLF on the way to the disk.
bool sameText(const SourceFile& left, const SourceFile& right) {
  if (!left.content || !right.content) return !left.content && !right.content;
  return *left.content == *right.content ||
         replaceAll(*left.content, "\r\n", "\n") == replaceAll(*right.content, "\r\n", "\n");
}

class Importer {
 public:
  Importer(Checkout& checkout, const ImportRequest& options) : checkout_(checkout), options_(options) {}

  Import run() {
    result_.commit = commitToCite(checkout_, options_);
    result_.observedAt = options_.observedAt ? *options_.observedAt
                                             : checkout_.git()->history(result_.commit, 1).at(0).instant;
    Snapshot snapshot(gatherFiles(), result_.commit, *options_.gpus);
    checkHosts(snapshot.files());
    result_.submission.project = projectManifest();
    for (const auto& [path, file] : snapshot.files()) {
      const auto id = TimingFileId::parse(path);
      if (!id || !isWanted(id->host)) continue;
      if (id->mode == nullptr) {
        skip({path, "", fmt::format("only {} and {} are read", kModes[0].fileName, kModes[1].fileName)}, 0);
      } else {
        importTimings(snapshot, *id, file.committed);
      }
    }
    return std::move(result_);
  }

 private:
  bool isWanted(const std::string& host) const {
    return options_.hosts.empty() || std::count(options_.hosts.begin(), options_.hosts.end(), host) > 0;
  }

  /// Modules come from the commit, since the records cite it. Timings may be newer than any commit.
  SourceFiles gatherFiles() {
    if (checkout_.git() == nullptr) return checkout_.filesOnDisk();
    SourceFiles files = checkout_.filesAt(result_.commit);
    for (const auto& [path, onDisk] : checkout_.filesOnDisk()) {
      const auto cited = files.find(path);
      if (cited != files.end() && sameText(cited->second, onDisk)) continue;
      if (isModulePath(path)) {
        editedModules_.insert(path);
      } else if (!options_.commit) {
        files[path] = onDisk;
        if (!isWanted(TimingFileId::parse(path)->host)) continue;
        result_.notes.push_back(fmt::format(
            "{} was read with its uncommitted changes; kilint --source holds its runs against the commit",
            path));
      }
    }
    return files;
  }

  void checkHosts(const SourceFiles& files) const {
    std::set<std::string> hosts;
    for (const auto& [path, file] : files) {
      if (const auto id = TimingFileId::parse(path)) hosts.insert(id->host);
    }
    if (hosts.empty()) {
      throw Error("{} has no timings in {}/<host>/ at commit {:.8}", checkout_.directory(), kTimingFolder,
                  result_.commit);
    }
    for (const std::string& host : options_.hosts) {
      if (hosts.contains(host)) continue;
      throw Error("{} has no timings of the host {}, only of {}", checkout_.directory(), quote(host),
                  listOf({hosts.begin(), hosts.end()}));
    }
  }

  void importTimings(Snapshot& snapshot, const TimingFileId& id, bool committed) {
    const TimingFile& file = snapshot.timings(id);
    for (const std::string& fault : file.faults) skip({id.path(), "", fault}, 0);
    const size_t runsBefore = result_.submission.runs.size();
    for (const TimingEntry& entry : file.entries) {
      if (!committed && editedModules_.contains(entry.problem.path())) {
        skip({entry.problem.path(), "",
              "it is not the cited commit's, so an uncommitted timing would cite code that was not timed"},
             1);
        continue;
      }
      const auto built = snapshot.build({id, entry.problem}, result_.observedAt);
      if (const auto* parts = std::get_if<RunManifests>(&built)) {
        add(*parts);
      } else {
        skip(std::get<Skip>(built), 1);
      }
    }
    if (!committed && !options_.observedAt && result_.submission.runs.size() > runsBefore) {
      result_.notes.push_back(
          fmt::format("{} is newer than the commit, whose time its runs carry; --observed-at gives their own",
                      id.path()));
    }
  }

  void add(const RunManifests& parts) {
    Submission& submission = result_.submission;
    if (added_.insert(parts.operation->digest).second) submission.operations.push_back(parts.operation);
    if (added_.insert(parts.workload->digest).second) submission.workloads.push_back(parts.workload);
    if (added_.insert(parts.implementation->digest).second)
      submission.implementations.push_back(parts.implementation);
    submission.runs.push_back({parts.run, parts.protocol, parts.environment});
  }

  void skip(const Skip& cause, size_t entries) {
    const auto [known, added] = skipIndex_.emplace(cause.describe(), result_.skips.size());
    if (added) result_.skips.emplace_back(cause, 0);
    result_.skips[known->second].second += entries;
  }

  Checkout& checkout_;
  const ImportRequest& options_;
  Import result_;
  std::set<std::string> editedModules_;
  std::set<Digest> added_;
  std::map<std::string, size_t> skipIndex_;
};

}  // namespace

Import importCheckout(const ImportRequest& request) {
  Checkout checkout(request.path);
  return Importer(checkout, request).run();
}

}  // namespace ki::kernelbench
