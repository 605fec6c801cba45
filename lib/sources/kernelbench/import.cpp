#include "sources/kernelbench/import.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "base/wording.h"
#include "sources/collector.h"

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
  return *left.content == *right.content || withLineFeeds(*left.content) == withLineFeeds(*right.content);
}

constexpr const char* kTimingScript = "scripts/generate_baseline_time.py";

/// A precision other than fp32 that KernelBench's timing script passes, if it passes one.
std::string_view scriptedPrecision(const Checkout& checkout) {
  const SourceFile script = checkout.readFromDisk(kTimingScript);
  for (std::string_view rest = script.content ? std::string_view(*script.content) : ""; !rest.empty();) {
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
  Importer(Checkout& checkout, const ImportRequest& options) : checkout_(checkout), options_(options) {}

  Import run() {
    result_.commit = commitToCite(checkout_, options_);
    result_.observedAt = options_.observedAt ? *options_.observedAt
                                             : checkout_.git()->history(result_.commit, 1).at(0).instant;
    Snapshot snapshot(gatherFiles(), result_.commit, *options_.gpus);
    checkHosts(snapshot.files());
    for (const auto& [path, file] : snapshot.files()) {
      const auto id = TimingFileId::parse(path);
      if (!id || !isWanted(id->host)) continue;
      if (id->mode == nullptr) {
        collector_.skip(
            {path, "", fmt::format("only {} and {} are read", kModes[0].fileName, kModes[1].fileName)}, 0);
      } else {
        importTimings(snapshot, *id, file.committed);
      }
    }
    if (!options_.problems.empty() && !hasProblem_)
      throw Error("no timed problem has {} in its name", listOf(options_.problems, "or"));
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

  void checkHosts(const SourceFiles& files) {
    std::set<std::string> hosts;
    for (const auto& [path, file] : files) {
      const auto id = TimingFileId::parse(path);
      if (id) hosts.insert(id->host);
      hasOwnHost_ = hasOwnHost_ || (id && !id->isPublished() && isWanted(id->host));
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
    for (const std::string& fault : file.faults) collector_.skip({id.path(), "", fault}, 0);
    const size_t runsBefore = result_.submission.runs.size();
    for (const TimingEntry& entry : file.entries) {
      const auto isInName = [&](const std::string& text) { return contains(entry.problem.path(), text); };
      if (!options_.problems.empty() && std::ranges::none_of(options_.problems, isInName)) continue;
      hasProblem_ = true;
      if (!committed && editedModules_.contains(entry.problem.path())) {
        collector_.skip(
            {entry.problem.path(), "",
             "it is not the cited commit's, so an uncommitted timing would cite code that was not timed"},
            1);
        continue;
      }
      const auto built = snapshot.build({id, entry.problem}, result_.observedAt, precisionOf(id, entry));
      if (const auto* parts = std::get_if<RunManifests>(&built)) {
        collector_.add(*parts, project_);
      } else {
        collector_.skip(std::get<Skip>(built), 1);
      }
    }
    if (!committed && !options_.observedAt && result_.submission.runs.size() > runsBefore) {
      result_.notes.push_back(
          fmt::format("{} is newer than the commit, whose time its runs carry; --observed-at gives their own",
                      id.path()));
    }
  }

  std::string_view precisionOf(const TimingFileId& id, const TimingEntry& entry) {
    const std::string_view asked = precisionNamed(options_.precision);
    const std::string_view stated = entry.timing.precision;
    if (!entry.fault.empty()) return kPrecisions[0];
    if (!stated.empty() && !asked.empty() && stated != asked)
      throw Error("{} states the precision {}, and --precision says {}", id.path(), stated, asked);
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
      throw Error(
          "{} does not state its precision, and {} passes {}; say what was timed with --precision fp32, fp16 "
          "or bf16",
          id.path(), kTimingScript, scripted_);
    }
    collector_.note(fmt::format(
        "the timings of {} state no precision, so fp32 is assumed; --precision gives another", id.host));
    return kPrecisions[0];
  }

  Checkout& checkout_;
  const ImportRequest& options_;
  Collector collector_;
  Import& result_ = collector_.import;
  ManifestRef project_ = projectManifest();
  std::string_view scripted_ = scriptedPrecision(checkout_);
  std::set<std::string> editedModules_;
  /// Whether a host that is not published, and a problem, are among those asked for.
  bool hasOwnHost_ = false;
  bool hasProblem_ = false;
};

}  // namespace

Import importCheckout(const ImportRequest& request) {
  requirePrecision(request.precision);
  Checkout checkout(request.path);
  return Importer(checkout, request).run();
}

}  // namespace ki::kernelbench
