#pragma once

#include <functional>

#include "base/paths.h"
#include "document/obstacle.h"
#include "rerun/job/job.h"

namespace ki {

/// A task of GPU MODE: a task.yml, and the files that it lists.
struct Task {
  /// Gives the bytes of a file by its path from the task's folder, or says why it has none.
  using Reader = std::function<OrObstacle<std::string>(const Path& source)>;

  /// The refusal names the file and the cause.
  static Expected<Task> read(const std::string& path);
  /// `path` is only what messages call task.yml.
  static Expected<Task> read(const std::string& path, const Reader& reader);

  /// The reference with its helpers, in one flat folder. The submission and the harness are left out.
  Bundle code;
  /// What was read, as paths from the task's folder.
  std::vector<Path> sources;
  std::vector<TaskCase> tests;
  std::vector<TaskCase> benchmarks;
  /// "last", "mean" or "geom".
  std::string ranking;
};

}  // namespace ki
