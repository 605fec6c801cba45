#include "rerun/plan/source_files.h"

#include <algorithm>
#include <filesystem>

#include <unistd.h>
#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"
#include "base/wording.h"
#include "identity/sha256.h"
#include "identity/tree_digest.h"
#include "rerun/plan/read_job.h"

namespace ki {
namespace {

/// The registry's `ki use` puts comment lines and a blank one before the code that it fetches.
std::string_view withoutHeading(std::string_view text) {
  std::string_view rest = text;
  while (rest.starts_with('#') || rest.starts_with("//")) takeLine(rest);
  return rest.size() < text.size() && takeLine(rest).empty() ? rest : text;
}

std::optional<Bundle> readIfItHas(const std::string& path, const Digest& wanted) {
  const std::string bytes = readFile(path);
  for (const std::string_view text : {std::string_view(bytes), withoutHeading(bytes)}) {
    if (sha256(text) == wanted) return Bundle::ofFile(path, std::string(text));
  }
  return {};
}

/// Adds the listed files to a bundle that has none, or says which of them is not as listed.
std::optional<std::string> fillBundle(Bundle& bundle, const FileDigests& listed) {
  for (const auto& [name, digest] : listed) {
    const std::string path = bundle.folder() + name;
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
      return path + " is missing";
    if ((bundle.files[name] = readFile(path)).digest() == digest) continue;
    const bool isCrlf = sha256(withLineFeeds(bundle.files[name])) == digest;
    return fmt::format("{} does not have the digest {}{}", path, digest.brief(),
                       isCrlf ? "; only its CRLF line endings differ" : "");
  }
  return {};
}

Node artifactOfTensors(Node workload) {
  for (const Field tensor : workload["spec"]["tensors"].fields()) {
    if (const Node artifact = tensor.value["data"]["artifact"]) return artifact;
  }
  return {};
}

}  // namespace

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

const std::vector<std::string>& SourceFiles::pathsNamed(const std::string& name) const {
  static const std::vector<std::string> kNone;
  const auto found = paths_.find(std::filesystem::path(name).filename());
  return found == paths_.end() ? kNone : found->second;
}

Expected<Job> SourceFiles::loadJob(const JobManifests& manifests, const Catalog& catalog) const {
  Expected<Job> job = readJob(manifests);
  if (!job) return job;
  Expected<Bundle> code = loadCode(manifests.implementation, catalog);
  if (!code) return tl::unexpected(code.error());
  job->code = std::move(*code);
  job->reference = findReference(manifests.operation, manifests.workload, catalog);
  const Reason reason = job->reference.isChanged ? Reason::sourceMismatch : Reason::sourceMissing;
  if (!job->needsReference || job->reference.code) return job;
  return failWith(reason, "the solution takes its inputs from the reference, but " + job->reference.absence);
}

ReferenceCode SourceFiles::findReference(Node operation, Node workload, const Catalog& catalog) const {
  if (!operation) return {.absence = "the operation is not loaded; pass --catalog with a file that holds it"};
  const auto absent = [](const Outcome& why) {
    return ReferenceCode{.absence = why.message, .isChanged = why.reason == Reason::sourceMismatch};
  };
  const std::string_view form = formOfWorkload(workload);
  const Node cited = artifactOfTensors(workload);
  const Node artifact = form == kDefinitionForm ? cited : operation["spec"]["reference"]["artifact"];
  if (!artifact) return {.isUnnamed = true, .absence = "the operation names no reference file"};
  const Expected<Bundle> code = findArtifact(artifact, "reference", catalog);
  if (!code) return absent(code.error());
  ReferenceCode found{.code = *code};
  if (form == kDefinitionForm) {
    found.cited = code->stored(code->entry);
    found.data = code->files;
    found.code->files = {{code->entry, found.data.extract(code->entry).mapped()}};
  } else if (form == kTaskForm) {
    const Expected<Bundle> arguments = findArtifact(cited, "task's case", catalog);
    if (!arguments) return absent(arguments.error());
    found.data[std::string(kCaseFile)] = arguments->text();
    if (isBundledPath(cited["uri"].text())) found.cited = arguments->stored(std::string(cited["uri"].text()));
  }
  return found;
}

Expected<Bundle> SourceFiles::findArtifact(Node artifact, std::string_view noun,
                                           const Catalog& catalog) const {
  const std::string uri(artifact["uri"].text());
  const Digest wanted = Digest::parse(artifact["digest"].text()).value_or(Digest());
  if (const std::optional<Digest> tree = treeOfUri(uri))
    return loadBundle(uri.substr(uri.find('/') + 1), wanted, *tree, catalog);
  for (const std::string& path : pathsNamed(uri)) {
    if (std::optional<Bundle> file = readIfItHas(path, wanted)) return *file;
  }
  if (std::optional<Bundle> file = findModule(wanted)) return *file;
  return failWith(Reason::sourceMissing,
                  fmt::format("no file under --source has the digest {} of the {} {}", wanted.brief(), noun,
                              quote(std::filesystem::path(uri).filename().string())));
}

std::optional<Bundle> SourceFiles::findModule(const Digest& digest) const {
  if (!modules_) {
    modules_.emplace();
    for (const auto& [file, paths] : paths_) {
      for (const std::string& path : paths) {
        if (!file.ends_with(".py") || ::access(path.c_str(), R_OK) != 0) continue;
        const std::string bytes = readFile(path);
        modules_->emplace(sha256(bytes), path);
        if (const std::string_view code = withoutHeading(bytes); code.size() < bytes.size())
          modules_->emplace(sha256(code), path);
      }
    }
  }
  const auto found = modules_->find(digest);
  return found == modules_->end() ? std::nullopt : readIfItHas(found->second, digest);
}

Expected<Bundle> SourceFiles::loadBundle(const std::string& entry, const Digest& content, const Digest& tree,
                                         const Catalog& catalog) const {
  if (!checksums_.contains(tree)) {
    std::vector<std::string> lists =
        checksums_.empty() ? pathsNamed(std::string(kChecksumsFile)) : std::vector<std::string>();
    for (const LocalArtifact& artifact : catalog.contents().artifacts) {
      if (artifact.digest == tree) lists.push_back(catalog.pathOf(artifact));
    }
    for (const std::string& path : lists) {
      if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
      const std::string text = rawBytes({path}, kMostChecksumsBytes);
      checksums_.emplace(sha256(text), text);
    }
  }
  const std::optional<FileDigests> listed =
      checksums_.contains(tree) ? readChecksums(checksums_.at(tree)) : std::nullopt;
  if (!listed) {
    return failWith(
        Reason::sourceMissing,
        fmt::format("no {} under --source lists the files of the bundle {}", kChecksumsFile, tree.brief()));
  }
  if (!listed->contains(entry) || listed->at(entry) != content)
    return failWith(Reason::sourceMismatch, fmt::format("the bundle {} has no {} with the digest {}",
                                                        tree.brief(), quote(entry), content.brief()));
  std::optional<std::string> difference;
  for (const std::string& path : pathsNamed(entry)) {
    if (!path.ends_with("/" + entry)) continue;
    Bundle bundle{path, entry};
    std::optional<std::string> found = fillBundle(bundle, *listed);
    if (!found) return bundle;
    if (!difference || contains(path, bundleFolder(tree))) difference = std::move(found);
  }
  if (!difference) return failWith(Reason::sourceMissing, "no file under --source is named " + quote(entry));
  return failWith(Reason::sourceMismatch,
                  fmt::format("the bundle {} is not as the record states: {}", tree.brief(), *difference));
}

Expected<Bundle> SourceFiles::loadCode(Node implementation, const Catalog& catalog) const {
  const Node source = implementation["spec"]["source"];
  const std::string name = std::filesystem::path(source["fileName"].text()).filename();
  if (name.empty()) return failWith(Reason::sourceMissing, "the implementation names no source file");
  if (directories_.empty()) {
    return failWith(Reason::sourceMissing, "pass --source with the folder that holds " + quote(name));
  }
  const Digest wanted = *Digest::parse(source["contentDigest"].text());
  // Another tool's treeDigest may be of a whole repository, and comes without the path of the entry point.
  const std::string entry(implementation["spec"]["callable"]["path"].text());
  if (const auto tree = Digest::parse(implementation["spec"]["projectRevision"]["treeDigest"].text());
      tree && treeOfUri(entry) == tree)
    return loadBundle(entry.substr(entry.find('/') + 1), wanted, *tree, catalog);
  const std::vector<std::string>& paths = pathsNamed(name);
  if (paths.empty()) {
    return failWith(Reason::sourceMissing,
                    fmt::format("no file under {} is named {}", listOf(directories_, "or"), quote(name)));
  }
  std::string hint;
  for (const std::string& path : paths) {
    if (std::optional<Bundle> file = readIfItHas(path, wanted)) return *file;
    if (sha256(withLineFeeds(readFile(path))) == wanted) hint = "; only its CRLF line endings differ";
  }
  return failWith(Reason::sourceMismatch,
                  fmt::format("the record's source has the digest {}, which is not that of {}{}",
                              wanted.brief(), listOf(paths, "or", 3), hint));
}

}  // namespace ki
