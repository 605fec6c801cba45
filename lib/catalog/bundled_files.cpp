#include "catalog/bundled_files.h"

#include "identity/sha256.h"
#include "identity/tree_digest.h"

namespace ki {

void addBundledFiles(std::span<const LoadedFile> files, size_t firstFile, SymbolPool& pool,
                     std::vector<LocalArtifact>& artifacts) {
  const auto isNewList = [&](const LocalArtifact& one) {
    return one.manifest.file >= firstFile && isBundled(one);
  };
  if (std::ranges::none_of(artifacts, isNewList)) return;
  std::map<Path, const Input*> loaded;
  for (const LoadedFile& file : files) {
    if (file.input.name.ends_with(kChecksumsFile)) loaded.emplace(normalPath(file.input.name), &file.input);
  }
  std::vector<LocalArtifact> all;
  for (const LocalArtifact& artifact : artifacts) {
    all.push_back(artifact);
    if (!isNewList(artifact)) continue;
    const Input& manifest = files[artifact.manifest.file].input;
    const bool isOnDisk = !manifest.spool && !manifest.blob && (!manifest.bytes || manifest.isEdit);
    const Path path = normalPath(Path(manifest.name).parent_path() / artifact.uri.view());
    std::error_code ignored;
    std::string text;
    if (const auto found = loaded.find(path); found != loaded.end()) {
      text = rawBytes(*found->second, kMostChecksumsBytes);
    } else if (isOnDisk && is_regular_file(path, ignored)) {
      text = rawBytes({path}, kMostChecksumsBytes);
    } else if (artifact.pointer.view().ends_with("/treeDigest") &&
               !(isOnDisk && exists(path.parent_path(), ignored))) {
      all.pop_back();
    }
    const auto listed = sha256(text) == artifact.digest ? readChecksums(text) : std::nullopt;
    for (const auto& [name, digest] : listed.value_or(FileDigests())) {
      all.push_back({artifact.manifest, artifact.subject, artifact.pointer,
                     pool.intern(bundleFolder(artifact.digest) + "/" + name), digest});
    }
  }
  artifacts = std::move(all);
}

}  // namespace ki
