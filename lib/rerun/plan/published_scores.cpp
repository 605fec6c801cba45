#include "rerun/plan/published_scores.h"

#include "base/number.h"
#include "base/strings.h"
#include "base/wording.h"
#include "document/json.h"
#include "identity/sha256.h"
#include "rerun/runners/runner.h"
#include "schema/instant.h"

namespace ki {
namespace {

/// The harness takes 3 to 100 trials of a case, and stops once their mean is steady.
constexpr int kBoardTrials = 30;
/// A board takes up a commit some time after it was made.
constexpr int64_t kNearSeconds = int64_t{3} * 24 * 3600;
constexpr std::string_view kEventsSince = "2025-09-12";

struct ScoredTask {
  Path folder;
  uint64_t flushBytes = 0;
};

/// The boards whose ranked trial is one call between two events.
std::optional<ScoredTask> boardNamed(std::string_view name) {
  if (name == "trimul") return ScoredTask{"problems/bioml/trimul"};
  if (name == "nvfp4_gemv") return ScoredTask{"problems/nvidia/nvfp4_gemv", uint64_t{4} << 30U};
  for (const std::string_view task :
       split("conv2d grayscale histogram matmul prefixsum sort vectoradd vectorsum", ' ')) {
    if (name == fmt::format("{}_v2", task))
      return ScoredTask{fmt::format("problems/pmpp_v2/{}_py", task), 256U << 20U};
  }
  return {};
}

/// Whether a case of the task has the value of each axis of the record's.
bool isSameCase(const TaskCase& ours, Node recorded) {
  Tree tree;
  const Node arguments = parseTrustedJson(ours.json, tree);
  return std::ranges::all_of(recorded["axes"].fields(), [&](Field axis) {
    return arguments[axis.key].figure().orElse(*axis.value.figure()) == *axis.value.figure();
  });
}

/// These harnesses read a case back from text, so even "False" is true to the task.
TaskCase asHarnessPasses(const TaskCase& one) {
  Tree tree;
  JsonWriter json;
  json.beginObject();
  for (const Field argument : parseTrustedJson(one.json, tree).fields()) {
    json.key(argument.key);
    argument.value.isBool() ? json.string(argument.value.isTrue() ? "True" : "False")
                            : json.value(argument.value);
  }
  return {one.label, json.finish()};
}

void takeSuite(const Task& task, Node suite, Job& job, RunPlan& plan) {
  std::span<const TaskCase> cases = task.benchmarks;
  std::span<const Json> listed = suite["spec"]["cases"].items();
  if (task.ranking == "last") {
    if (listed.size() > 1)
      plan.notes.push_back(fmt::format("the board times only the last case, {}", cases.back().label));
    cases = cases.last(1);
    listed = listed.last(1);
  }
  if (!std::ranges::equal(cases, listed, isSameCase))
    plan.excuses.push_back({Reason::none, "the task's cases were then not those that the record lists"});
  std::ranges::transform(cases, std::back_inserter(job.suite), asHarnessPasses);
  job.isGeometric = task.ranking == "geom";
  job.reference = {.code = task.code, .data = {{std::string(kCaseFile), job.suite.front().json}}};
}

}  // namespace

bool PublishedScores::holds(const Run& run) {
  return run.source == "gpumode-kernelbot" && isImported(run);
}

PublishedScores::Family& PublishedScores::familyOf(const Path& clone, const Path& folder) {
  const auto [entry, isNew] = families_.try_emplace(clone / folder.parent_path());
  Family& family = entry->second;
  if (!isNew) return family;
  family.git = Git::rootedAt(clone);
  if (!family.git || family.git->isShallow() || !family.git->resolveCommit("HEAD")) return family;
  const std::string log = family.git->run(
      {{"log", "--first-parent", "-m", "--raw", "--no-abbrev", "--no-renames", "--format=%H %ct"},
       {"HEAD"},
       {folder.parent_path()}});
  std::map<std::string, std::string> pathsByBlob;
  for (const std::string_view line : split(log, '\n')) {
    // A file's line is ":MODE MODE OLD NEW STATUS", a tab and its path.
    const size_t tab = line.find('\t');
    const std::vector<std::string_view> words = split(line.substr(0, tab), ' ');
    if (words.size() == 2)
      family.changes.push_back({std::string(words[0]), static_cast<int64_t>(readNumber(words[1]).orElse(0))});
    if (words.size() != 5 || tab == std::string_view::npos || family.changes.empty()) continue;
    family.changes.back().files.emplace_back(line.substr(tab + 1));
    if (line.ends_with(".py") && words[4] != "D") pathsByBlob.emplace(words[3], line.substr(tab + 1));
  }
  std::vector<std::string> ids;
  ids.reserve(pathsByBlob.size());
  for (const auto& [id, path] : pathsByBlob) ids.push_back(id);
  std::vector<std::string> blobs = family.git->readBlobs(ids);
  for (size_t index = 0; index < ids.size(); ++index) {
    const Bundle module = Bundle::ofFile(clone / pathsByBlob[ids[index]], std::move(blobs[index]));
    family.modules.emplace(module.digest(), module);
  }
  return family;
}

Expected<Task> PublishedScores::taskAt(const Path& clone, const Path& folder, int64_t seconds,
                                       RunPlan& plan) {
  Family& family = familyOf(clone, folder);
  const Path file = folder / "task.yml";
  const auto touches = [](const Change& change, const Path& path) {
    return std::ranges::count(change.files, path) > 0;
  };
  // A board may have opened before its task was merged, and then the first version is the nearest.
  const Change* chosen = nullptr;
  bool exists = false;
  for (size_t index = family.changes.size(); index-- > 0;) {
    const Change& change = family.changes[index];
    if (exists && change.seconds > seconds) break;
    exists = exists || touches(change, file);
    if (exists) chosen = &change;
  }
  if (chosen == nullptr) {
    plan.excuses.push_back(
        {Reason::none, "--source has no git history of the task, which may have changed since"});
    plan.notes.push_back(plan.excuses.back().why);
    return Task::read(clone / file);
  }
  const std::string key = chosen->commit + folder.string();
  if (!family.tasks.contains(key)) {
    const std::vector<TreeEntry> entries = family.git->listTree(chosen->commit, {"problems"});
    family.tasks.emplace(key, Task::read(clone / file, [&](const Path& source) -> OrObstacle<std::string> {
                           const auto found = std::ranges::find(entries, normalPath(folder / source).string(),
                                                                &TreeEntry::path);
                           if (found == entries.end() || found->isLink)
                             return obstacle("is not in the commit {:.12}", chosen->commit);
                           return family.git->readBlobs({found->blob}).front();
                         }));
  }
  const Expected<Task>& task = family.tasks.at(key);
  if (!task) return task;
  plan.notes.push_back(fmt::format("the task is taken as it was at the commit {:.12}", chosen->commit));
  const auto near = std::ranges::find_if(family.changes, [&](const Change& change) {
    return (std::abs(change.seconds - seconds) <= kNearSeconds ||
            (&change == chosen && change.seconds > seconds)) &&
           std::ranges::any_of(task->sources, [&](const Path& source) {
             return touches(change, normalPath(folder / source));
           });
  });
  if (near != family.changes.end()) {
    plan.excuses.push_back(
        {Reason::none, fmt::format("the task changed on {:.10}, so the run may be of another version",
                                   formatInstant(near->seconds))});
    plan.notes.push_back(plan.excuses.back().why);
  }
  return task;
}

Expected<Bundle> PublishedScores::codeOf(Node implementation, const Catalog& catalog, const Path& clone,
                                         const Path& folder) {
  // The name is the one that the author uploaded, so only the digest counts.
  const auto wanted = Digest::parse(implementation["spec"]["source"]["contentDigest"].text());
  if (!wanted) return sources_.loadCode(implementation, catalog);
  if (std::optional<Bundle> file = sources_.findModule(*wanted)) return *file;
  const Family& family = familyOf(clone, folder);
  if (const auto found = family.modules.find(*wanted); found != family.modules.end()) return found->second;
  // The clone has many a submission.py, and none of them claims to be this one.
  if (sources_.directories().size() > 1) {
    Expected<Bundle> named = sources_.loadCode(implementation, catalog);
    if (named || named.error().reason == Reason::sourceMismatch) return named;
  }
  return failWith(
      Reason::sourceMissing,
      fmt::format("no file under --source has the digest {} of {}; the registry's ki use fetches it",
                  wanted->brief(), quote(implementation["spec"]["source"]["fileName"].text())));
}

Expected<Job> PublishedScores::loadJob(const JobManifests& manifests, const Catalog& catalog, RunPlan& plan) {
  const std::string_view name = manifests.run["spec"]["sourceNative"]["benchmark"].text();
  const std::optional<ScoredTask> board = boardNamed(name);
  const std::optional<Run::Primary> score = manifests.record->primary();
  if (!board || manifests.workload["kind"].text() != "WorkloadSuite" || !score || score->unit != "s" ||
      score->value <= 0) {
    return failWith(
        Reason::noRunner,
        fmt::format("the run is of GPU MODE's {}, and there are runners for the scores of pmpp_v2, "
                    "trimul and nvfp4_gemv, which time single calls",
                    quote(name)));
  }
  const std::vector<std::string>& folders = sources_.directories();
  const auto clone = std::ranges::find_if(
      folders, [&](const Path& one) { return exists(one / board->folder / "task.yml"); });
  if (clone == folders.end())
    return failWith(Reason::sourceMissing,
                    "pass --source with a clone of gpu-mode/reference-kernels, which has the task");
  Expected<Bundle> code = codeOf(manifests.implementation, catalog, *clone, board->folder);
  if (!code) return tl::unexpected(code.error());
  const Expected<Task> task = taskAt(*clone, board->folder, manifests.record->observedAt / 1000, plan);
  if (!task) return tl::unexpected(task.error());
  if (task->benchmarks.empty() ||
      (task->ranking != "last" && task->ranking != "mean" && task->ranking != "geom"))
    return failWith(Reason::noRunner, "the task has no benchmarks, or ranks by neither last, mean nor geom");

  Job job{.interface = kFunctionInterface,
          .form = kTaskForm,
          .symbol = "custom_kernel",
          .needsReference = true,
          .operands = {.mutation = "in_place"},
          .code = std::move(*code),
          .timing = {.trials = kBoardTrials, .flushBytes = board->flushBytes, .newInputs = true}};
  takeSuite(*task, manifests.workload, job, plan);
  if (name.ends_with("_v2") && manifests.record->observedAtText.view() < kEventsSince)
    plan.excuses.push_back(
        {Reason::faster, "the board then timed on the host's clock, and not between events"});
  plan.reportedNs = manifests.record->primaryNs();
  plan.claim = {.value = *plan.reportedNs, .samples = kBoardTrials};
  return job;
}

}  // namespace ki
