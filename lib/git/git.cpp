#include "git/git.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "schema/instant.h"

namespace ki {
namespace {

/// The end of the year 9999. A commit may claim any time.
constexpr double kLastSecond = 253402300799;

}  // namespace

std::optional<Git> Git::rootedAt(const std::string& directory) {
  const auto has = [&](const char* name) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::path(directory) / name, ignored);
  };
  Git git(directory);
  if (has(".git")) {
    git.gitDirectory_ = ".git";
  } else if (has("HEAD") && has("objects")) {
    git.gitDirectory_ = ".";
  } else {
    return {};
  }
  return git;
}

ProcessResult Git::attempt(const GitCall& call) const {
  Subprocess git{
      .arguments = {"git", "--literal-pathspecs", "--no-replace-objects", "--no-optional-locks"},
      .input = call.input,
      .directory = directory_,
      .environment = {{"GIT_NO_LAZY_FETCH", "1"}, {"GIT_ALLOW_PROTOCOL", "none"}, {"LC_ALL", "C"}}};
  for (const char* name : {"GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"}) {
    git.environment[name] = std::nullopt;
  }
  if (!gitDirectory_.empty()) {
    git.environment["GIT_DIR"] = gitDirectory_;
    for (const char* name : {"GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
                             "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE"}) {
      git.environment[name] = std::nullopt;
    }
  }
  git.arguments.insert(git.arguments.end(), call.command.begin(), call.command.end());
  for (const std::string& revision : call.revisions) {
    if (revision.starts_with('-')) throw Error("{} is not a git revision", quote(revision));
    git.arguments.push_back(revision);
  }
  if (!call.paths.empty()) git.arguments.emplace_back("--");
  git.arguments.insert(git.arguments.end(), call.paths.begin(), call.paths.end());
  return runProcess(git);
}

void Git::fail(const GitCall& call, const ProcessResult& result) const {
  std::string_view reasons = trim(result.err);
  const std::string_view reason = takeLine(reasons);
  throw Error("cannot read the git repository in {}: git {} {}{}{}", directory_, call.command.front(),
              result.describe(), reason.empty() ? "" : ": ", reason);
}

std::string Git::run(const GitCall& call) const {
  ProcessResult result = attempt(call);
  if (!result.succeeded()) fail(call, result);
  return std::move(result.out);
}

std::optional<std::string> Git::resolveCommit(std::string_view revision) const {
  // With "^", rev-parse would answer "^<id>".
  if (revision.empty() || revision.starts_with('-') || revision.starts_with('^')) return {};
  const GitCall call{{"rev-parse", "--verify", "--quiet"}, {fmt::format("{}^{{commit}}", revision)}};
  const ProcessResult result = attempt(call);
  if (result.ending == Ending::exited && result.code == 1) return {};
  if (!result.succeeded()) fail(call, result);
  return std::string(trim(result.out));
}

bool Git::isShallow() const {
  return trim(run({{"rev-parse", "--is-shallow-repository"}})) == "true";
}

std::vector<TreeEntry> Git::listTree(const std::string& commit, std::vector<std::string> folders) const {
  const std::string listing = run({{"ls-tree", "-r", "-z"}, {commit}, std::move(folders)});
  const std::vector<std::string_view> rows = split(listing, '\0');
  std::vector<TreeEntry> entries;
  entries.reserve(rows.size());
  for (const std::string_view row : rows) {  // <mode> <type> <id>\t<path>
    std::string_view rest = row.substr(row.find(' ') + 1);
    if (!takePrefix(rest, "blob ")) continue;
    const size_t tab = rest.find('\t');
    entries.push_back(
        {std::string(rest.substr(tab + 1)), std::string(rest.substr(0, tab)), row.starts_with("120000 ")});
  }
  return entries;
}

std::vector<std::string> Git::readBlobs(const std::vector<std::string>& ids) const {
  if (ids.empty()) return {};
  const std::string output = run(
      {.command = {"cat-file", "--batch", "--buffer"}, .input = fmt::format("{}\n", fmt::join(ids, "\n"))});
  std::string_view rest = output;
  std::vector<std::string> blobs;
  blobs.reserve(ids.size());
  for (const std::string& id : ids) {
    const auto header = split(takeLine(rest), ' ');  // <id> blob <size>
    const bool found = header.size() == 3 && header[1] == "blob";
    const auto size = found ? static_cast<size_t>(parseDecimal(header[2])) : 0;
    if (!found || size >= rest.size())
      throw Error("the git repository in {} lacks the blob {}", directory_, id);
    blobs.emplace_back(rest.substr(0, size));
    rest.remove_prefix(size + 1);
  }
  return blobs;
}

std::vector<DatedCommit> Git::history(const std::string& commit, int limit) const {
  const std::string output =
      run({{"rev-list", "--timestamp", fmt::format("--max-count={}", limit)}, {commit}});
  std::vector<DatedCommit> commits;
  for (std::string_view rest = output; !rest.empty();) {
    std::string_view line = takeLine(rest);  // <seconds> <id>
    const auto seconds = static_cast<std::time_t>(std::min(parseDecimal(takeDigits(line)), kLastSecond));
    commits.push_back({std::string(trim(line)), formatInstant(seconds)});
  }
  return commits;
}

std::vector<std::string> Git::lastChange(const std::string& commit, const std::string& path) const {
  // --parents would give the commits that last changed the file, and not the real ones.
  const std::string output = run({{"rev-list", "--max-count=1", "--format=%H %P"}, {commit}, {path}});
  std::string_view rest = output;
  takeLine(rest);
  if (rest.empty()) return {};
  const std::vector<std::string_view> ids = split(trim(rest), ' ');
  return {ids.begin(), ids.end()};
}

}  // namespace ki
