#include "rerun/forms/tensor_files.h"

#include "base/wording.h"
#include "document/input.h"
#include "identity/tree_digest.h"

namespace ki {
namespace {

constexpr uintmax_t kMostTensorFileBytes = uintmax_t{4} << 30U;

}  // namespace

TensorFiles::TensorFiles(const Path& workloads, const Path& definition,
                         const std::vector<std::string>& folders) {
  std::error_code ignored;
  if (is_symlink(workloads, ignored)) store_ = canonical(workloads, ignored).parent_path();
  const Path beside = normalPath(absolute(workloads)).parent_path();
  tops_ = {beside, normalPath(absolute(definition)).parent_path()};
  for (Path folder = beside; folder.has_relative_path(); folder = folder.parent_path()) {
    if (folder.filename() != "workloads" && folder.filename() != "traces") continue;
    tops_.insert(tops_.begin(), folder.parent_path());
    break;
  }
  tops_.insert(tops_.end(), folders.begin(), folders.end());
}

OrObstacle<std::string> TensorFiles::add(std::string_view path, Files& files) const {
  const std::string name = Path(path).lexically_normal();
  const std::string shown = printable(path);
  if (path.empty()) return obstacle("it has no path");
  if (!isBundledPath(name)) return obstacle("the path {} leads out of the dataset", shown);
  if (!name.ends_with(".safetensors")) return obstacle("{} is not a .safetensors file", shown);
  if (files.contains(name)) return name;
  for (const Path& top : tops_) {
    std::error_code missing;
    const Path file = canonical(top / name, missing);
    if (missing || !is_regular_file(file)) continue;
    if (!pathBelow(canonical(top), file) && file.parent_path() != store_)
      return obstacle("{} is a link that leads out of the dataset", shown);
    if (file_size(file) > kMostTensorFileBytes)
      return obstacle("{} has over {} GiB", shown, kMostTensorFileBytes >> 30U);
    std::string bytes = readFile(file);
    if (isLfsPointer(bytes))
      return obstacle("{} is a Git LFS pointer, and not the tensors; run git lfs pull", shown);
    files.emplace(name, std::move(bytes));
    return name;
  }
  return obstacle("there is no file {}; pass --source with the top of the dataset", shown);
}

}  // namespace ki
