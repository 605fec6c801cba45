#include "gate/signed_files.h"

#include "catalog/companions.h"
#include "gate/file_sets.h"

namespace ki {

std::vector<Input> signedRecords(const Config& config, const WorkingDirectory& here,
                                 const std::vector<Path>* tracked) {
  if (!config.signers) return {};
  std::vector<Input> inputs = configuredRecords(config, here, tracked);
  std::erase_if(inputs, [](const Input& input) { return !findOnDisk({signatureName(input.name)})[0]; });
  return inputs;
}

std::vector<Input> signedRecords(const Config& config, const WorkingDirectory& here,
                                 const CommitFiles& commit) {
  if (!config.signers) return {};
  std::vector<Input> inputs = committedFiles({Scope(here.shown(config.directory), here, config)}, commit);
  std::erase_if(inputs, [&](const Input& input) {
    return !input.named || !commit.has(here.anchored(signatureName(input.name)));
  });
  for (Input& input : inputs) input.named = false;
  return inputs;
}

SignatureFinder trackedSignatures(const std::vector<Path>& tracked, const WorkingDirectory& here) {
  const auto list = std::make_shared<const std::vector<Path>>(tracked);
  return [list, here](const std::vector<std::string>& names) {
    std::vector<std::optional<Input>> found = findOnDisk(names);
    for (size_t index = 0; index < names.size(); ++index) {
      const Path path = here.anchored(names[index]);
      if (!listsPath(*list, path) && listsPath(*list, Path(path).replace_extension())) found[index].reset();
    }
    return found;
  };
}

SignatureFinder committedSignatures(const std::vector<CommitFiles>& commits, const WorkingDirectory& here) {
  return [&commits, here](const std::vector<std::string>& names) {
    std::vector<std::optional<Input>> found(names.size());
    for (const CommitFiles& commit : commits) {
      std::vector<size_t> indexes;
      std::vector<Path> paths;
      for (size_t index = 0; index < names.size(); ++index) {
        const Path path = here.anchored(names[index]);
        if (found[index] || !commit.has(path) || commit.targetOf(path) != path) continue;
        indexes.push_back(index);
        paths.push_back(path);
      }
      std::vector<std::string> texts = commit.read(paths);
      for (size_t at = 0; at < indexes.size(); ++at)
        found[indexes[at]] = Input::fromText(names[indexes[at]], std::move(texts[at]));
    }
    return found;
  };
}

}  // namespace ki
