#include "sources/kernelbench/import.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"
#include "sources/collector.h"

namespace ki::kernelbench {
namespace {

std::string commitToCite(const Repository& repository, const FlagValues& flags) {
  const std::string& given = flags.one(kCommitFlag);
  if (repository.git() == nullptr) {
    if (isCommitId(given) && !flags.one(kObservedAtFlag).empty()) return given;
    throw Error("{} has no git history: give --commit with all 40 digits of its commit, and --observed-at",
                repository.directory());
  }
  const auto commit = given.empty() ? repository.head() : repository.git()->resolveCommit(given);
  if (!commit) throw Error("{} has no commit {}", repository.directory(), quote(given));
  return *commit;
}

/// Git may turn LF into CRLF on the way to the disk.
bool sameText(const RepositoryFile& left, const RepositoryFile& right) {
  if (!left.content || !right.content) return !left.content && !right.content;
  return **left.content == **right.content || withLineFeeds(**left.content) == withLineFeeds(**right.content);
}

constexpr const char* kTimingScript = "scripts/generate_baseline_time.py";

/// A precision other than fp32 that KernelBench's timing script passes, if it passes one.
std::string_view scriptedPrecision(const Repository& repository) {
  const RepositoryFile script = repository.readFromDisk(kTimingScript);
  for (std::string_view rest = script.content ? std::string_view(**script.content) : ""; !rest.empty();) {
    std::string_view line = takeLine(rest);
    line = line.substr(0, line.find('#'));
    line.remove_prefix(std::min(line.find("precision"), line.size()));
    for (const std::string_view precision : std::span(kPrecisions).subspan(1)) {
      if (contains(line.substr(std::min(line.find('='), line.size())), precision)) return precision;
    }
  }
  return "";
}

class Importer {
 public:
  Importer(Repository& repository, const ImportRequest& request)
      : repository_(repository), request_(request) {}

  Import run() {
    result_.commit = commitToCite(repository_, request_.flags);
    result_.observedAt =
        observedAt_.empty() ? repository_.git()->history(result_.commit, 1).at(0).instant : observedAt_;
    RunBuilder builder(gatherFiles(), result_.commit, *request_.gpus);
    checkHosts(builder.files());
    for (const auto& [path, file] : builder.files()) {
      const auto id = TimingFileId::parse(path);
      if (!id || !isWanted(id->host)) continue;
      if (id->mode == nullptr) {
        collector_.skip(
            {path, "", fmt::format("only {} and {} are read", kModes[0].fileName, kModes[1].fileName)}, 0);
      } else {
        importTimings(builder, *id, file.committed);
      }
    }
    if (!problems_.empty() && !hasProblem_)
      throw Error("no timed problem has {} in its name", listOf(problems_, "or"));
    return std::move(result_);
  }

 private:
  bool isWanted(const std::string& host) const {
    return hosts_.empty() || std::ranges::count(hosts_, host) > 0;
  }

  /// Modules come from the commit, since the records cite it. Timings may be newer than any commit.
  RepositoryFiles gatherFiles() {
    if (repository_.git() == nullptr) return repository_.filesOnDisk();
    RepositoryFiles files = repository_.filesAt(result_.commit);
    for (const auto& [path, onDisk] : repository_.filesOnDisk()) {
      const auto cited = files.find(path);
      if (cited != files.end() && sameText(cited->second, onDisk)) continue;
      if (isModulePath(path)) {
        editedModules_.insert(path);
      } else if (request_.flags.one(kCommitFlag).empty()) {
        files[path] = onDisk;
        if (!isWanted(TimingFileId::parse(path)->host)) continue;
        result_.notes.push_back(fmt::format(
            "{} was read with its uncommitted changes; kilint --source holds its runs against the commit",
            path));
      }
    }
    return files;
  }

  void checkHosts(const RepositoryFiles& files) {
    std::set<std::string> hosts;
    for (const auto& [path, file] : files) {
      const auto id = TimingFileId::parse(path);
      if (id) hosts.insert(id->host);
      hasOwnHost_ = hasOwnHost_ || (id && !id->isPublished() && isWanted(id->host));
    }
    if (hosts.empty()) {
      throw Error("{} has no timings in {}/<host>/ at commit {:.8}", repository_.directory(), kTimingFolder,
                  result_.commit);
    }
    for (const std::string& host : hosts_) {
      if (hosts.contains(host)) continue;
      throw Error("{} has no timings of the host {}, only of {}", repository_.directory(), quote(host),
                  listOf({hosts.begin(), hosts.end()}));
    }
  }

  void importTimings(RunBuilder& builder, const TimingFileId& id, bool committed) {
    const TimingFile& file = builder.timings(id);
    for (const std::string& reason : file.obstacles) collector_.skip({id.path(), "", reason}, 0);
    const size_t runsBefore = result_.submission.runs.size();
    for (const TimingEntry& entry : file.entries) {
      const auto isInName = [&](const std::string& text) { return contains(entry.problem.path(), text); };
      if (!problems_.empty() && std::ranges::none_of(problems_, isInName)) continue;
      hasProblem_ = true;
      if (!committed && editedModules_.contains(entry.problem.path())) {
        collector_.skip(
            {entry.problem.path(), "",
             "it is not the cited commit's, so an uncommitted timing would cite code that was not timed"},
            1);
        continue;
      }
      const OrObstacle<std::string_view> precision = precisionOf(id, entry);
      if (!precision && !request_.isUnattended) throw Error("{}", precision.error());
      if (!precision) {
        collector_.skip({id.path(), "", precision.error()});
        continue;
      }
      const auto built = builder.build({id, entry.problem}, result_.observedAt, *precision);
      if (built) {
        collector_.add(*built, project_);
      } else {
        collector_.skip(built.error());
      }
    }
    if (!committed && observedAt_.empty() && result_.submission.runs.size() > runsBefore) {
      result_.notes.push_back(
          fmt::format("{} is newer than the commit, whose time its runs carry; --observed-at gives their own",
                      id.path()));
    }
  }

  OrObstacle<std::string_view> precisionOf(const TimingFileId& id, const TimingEntry& entry) {
    const std::string_view asked = precisionNamed(request_.flags.one(kPrecisionFlag));
    const std::string_view stated = entry.timing.precision;
    if (!entry.usable) return kPrecisions[0];
    if (!stated.empty() && !asked.empty() && stated != asked)
      return obstacle("{} states the precision {}, and --precision says {}", id.path(), stated, asked);
    if (!stated.empty()) return stated;
    if (id.isPublished()) {
      if (asked.empty() || asked == kPrecisions[0]) return kPrecisions[0];
      collector_.note(fmt::format(
          "the published timings of {} are of fp32{}", id.host,
          hasOwnHost_ ? ", whatever --precision says"
                      : "; unless their file states another precision, --source holds them to that"));
      return hasOwnHost_ ? kPrecisions[0] : asked;
    }
    if (!asked.empty()) return asked;
    if (!scripted_.empty()) {
      return obstacle(
          "{} does not state its precision, and {} passes {}; say what was timed with --precision fp32, fp16 "
          "or bf16",
          id.path(), kTimingScript, scripted_);
    }
    collector_.note(fmt::format(
        "the timings of {} state no precision, so fp32 is assumed; --precision gives another", id.host));
    return kPrecisions[0];
  }

  Repository& repository_;
  const ImportRequest& request_;
  const std::string& observedAt_ = request_.flags.one(kObservedAtFlag);
  const std::vector<std::string>& hosts_ = request_.flags.all(kHostFolderFlag);
  const std::vector<std::string>& problems_ = request_.flags.all(kProblemFlag);
  Collector collector_;
  Import& result_ = collector_.import;
  ManifestRef project_ = projectManifest();
  std::string_view scripted_ = scriptedPrecision(repository_);
  std::set<std::string> editedModules_;
  /// Whether a host that is not published, and a problem, are among those asked for.
  bool hasOwnHost_ = false;
  bool hasProblem_ = false;
};

}  // namespace

Import importCheckout(const ImportRequest& request) {
  checkObservedAt(request.flags);
  requirePrecision(request.flags.one(kPrecisionFlag));
  Repository repository(request.path);
  return Importer(repository, request).run();
}

}  // namespace ki::kernelbench
