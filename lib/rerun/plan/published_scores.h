#pragma once

#include "git/git.h"
#include "rerun/forms/task.h"
#include "rerun/plan/run_plan.h"
#include "rerun/plan/source_files.h"

namespace ki {

/// Plans the runs that GPU MODE has published, from a clone of its reference-kernels among the sources. They
/// are scores of suites and name no interface, so all else comes from the task and from its board.
class PublishedScores {
 public:
  explicit PublishedScores(const SourceFiles& sources) : sources_(sources) {}

  static bool holds(const Run& run);
  /// Gives `plan` its claim, its notes and its excuses, and returns the job.
  Expected<Job> loadJob(const JobManifests& manifests, const Catalog& catalog, RunPlan& plan);

 private:
  /// A commit of the first-parent history that changed a family of tasks.
  struct Change {
    std::string commit;
    int64_t seconds = 0;
    std::vector<Path> files;
  };
  /// A folder of problems/ in a clone, such as pmpp_v2.
  struct Family {
    std::optional<Git> git;
    /// The newest first.
    std::vector<Change> changes;
    /// Each Python file that it ever held.
    std::map<Digest, Bundle> modules;
    std::map<std::string, Expected<Task>> tasks;
  };

  Family& familyOf(const Path& clone, const Path& folder);
  Expected<Task> taskAt(const Path& clone, const Path& folder, int64_t seconds, RunPlan& plan);
  Expected<Bundle> codeOf(Node implementation, const Catalog& catalog, const Path& clone, const Path& folder);

  const SourceFiles& sources_;
  std::map<Path, Family> families_;
};

}  // namespace ki
