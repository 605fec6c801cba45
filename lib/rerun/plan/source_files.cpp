#include "rerun/plan/source_files.h"

#include <algorithm>
#include <filesystem>

#include <unistd.h>
#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"
#include "base/wording.h"
#include "identity/sha256.h"
#include "rerun/plan/read_job.h"

namespace ki {

SourceFiles::SourceFiles(std::vector<std::string> directories) : directories_(std::move(directories)) {
  for (const std::string& directory : directories_) list(directory);
  for (auto& [name, paths] : paths_) std::sort(paths.begin(), paths.end());
}

void SourceFiles::list(const std::string& directory) {
  namespace fs = std::filesystem;
  std::error_code failure;
  const fs::directory_iterator readable(directory, failure);
  if (failure) throw systemError("read the folder", directory, failure.value());
  fs::recursive_directory_iterator entry(directory, fs::directory_options::skip_permission_denied, failure);
  for (; !failure && entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
    const std::string name = entry->path().filename();
    std::error_code dangling;
    if (entry->is_regular_file(dangling)) paths_[name].push_back(entry->path());
    if (name.starts_with('.')) entry.disable_recursion_pending();
  }
  if (failure) throw systemError("read all of the folder", directory, failure.value());
}

Expected<Job> SourceFiles::loadJob(const JobManifests& manifests) const {
  Expected<Job> job = readJob(manifests);
  if (!job) return job;
  Expected<Bundle> code = load(manifests.implementation["spec"]["source"]);
  if (!code) return tl::unexpected(code.error());
  job->code = std::move(*code);
  job->reference = findReference(manifests.operation);
  if (!job->needsReference || job->reference.code) return job;
  return failWith(Reason::sourceMissing,
                  "the solution takes its inputs from the reference, but " + job->reference.absence);
}

ReferenceCode SourceFiles::findReference(Node operation) const {
  if (!operation) return {.absence = "the operation is not loaded; pass --catalog with a file that holds it"};
  const Node reference = operation["spec"]["reference"];
  if (!reference["artifact"]) return {.isUnnamed = true, .absence = "the operation names no reference file"};
  const std::string name = std::filesystem::path(reference["artifact"]["uri"].text()).filename();
  const Digest wanted = *Digest::parse(reference["artifact"]["digest"].text());
  if (const auto named = paths_.find(name); named != paths_.end()) {
    for (const std::string& path : named->second) {
      if (std::string bytes = readFile(path); sha256(bytes) == wanted)
        return {.code = Bundle::ofFile(path, std::move(bytes))};
    }
  }
  if (!modules_) {
    modules_.emplace();
    for (const auto& [file, paths] : paths_) {
      for (const std::string& path : paths) {
        if (file.ends_with(".py") && ::access(path.c_str(), R_OK) == 0)
          modules_->emplace(sha256(readFile(path)), path);
      }
    }
  }
  if (const auto found = modules_->find(wanted); found != modules_->end()) {
    if (std::string bytes = readFile(found->second); sha256(bytes) == wanted)
      return {.code = Bundle::ofFile(found->second, std::move(bytes))};
  }
  return {.absence = fmt::format("no file under --source has the digest {} of the reference {}",
                                 wanted.brief(), quote(name))};
}

Expected<Bundle> SourceFiles::load(Node source) const {
  const std::string name = std::filesystem::path(source["fileName"].text()).filename();
  if (name.empty()) return failWith(Reason::sourceMissing, "the implementation names no source file");
  if (directories_.empty()) {
    return failWith(Reason::sourceMissing, "pass --source with the folder that holds " + quote(name));
  }
  const auto found = paths_.find(name);
  if (found == paths_.end()) {
    return failWith(Reason::sourceMissing,
                    fmt::format("no file under {} is named {}", listOf(directories_, "or"), quote(name)));
  }
  const Digest wanted = *Digest::parse(source["contentDigest"].text());
  std::string hint;
  for (const std::string& path : found->second) {
    std::string bytes = readFile(path);
    if (sha256(bytes) == wanted) return Bundle::ofFile(path, std::move(bytes));
    if (sha256(withLineFeeds(bytes)) == wanted) hint = "; only its CRLF line endings differ";
  }
  return failWith(Reason::sourceMismatch,
                  fmt::format("the record's source has the digest {}, which is not that of {}{}",
                              wanted.brief(), listOf(found->second, "or", 3), hint));
}

}  // namespace ki
