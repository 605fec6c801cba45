#include "document/discover.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "base/strings.h"

namespace ki {
namespace {

namespace fs = std::filesystem;

std::string joinPath(const std::string& directory, const std::string& name) {
  if (directory == ".") return name;
  return directory.ends_with('/') ? directory + name : fmt::format("{}/{}", directory, name);
}

class Walk {
 public:
  Walk(const std::string& root, Discovery& found) : root_(root), found_(found) {}

  void enter(const std::string& directory) {
    std::error_code error;
    for (fs::directory_iterator entry(directory, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      const std::string name = entry->path().filename();
      if (!name.starts_with('.')) visit(*entry, joinPath(directory, name));
    }
    if (error) throw systemError("read", directory, error.value());
  }

 private:
  void visit(const fs::directory_entry& entry, std::string path) {
    std::error_code error;
    const bool link = entry.is_symlink(error);
    if (!link && entry.is_directory(error)) return enter(path);
    if (extensionOf(path) == Extension::other) return;
    const bool regular = entry.is_regular_file(error);
    if (error) throw systemError("read", path, error.value());
    if (regular && (!link || staysInside(path))) {
      found_.inputs.push_back({std::move(path)});
    } else {
      found_.passedOver.push_back(std::move(path));
    }
  }

  bool staysInside(const std::string& link) const {
    return *fs::canonical(link).lexically_relative(fs::canonical(root_)).begin() != "..";
  }

  const std::string& root_;
  Discovery& found_;
};

/// Drops "./" and doubled slashes, so that two spellings of a path are one file. ".." may pass through a
/// link.
std::string tidyPath(const std::string& path) {
  return contains(path, "..") || path.empty() ? path : fs::path(path).lexically_normal().string();
}

void addPath(const std::string& path, Discovery& found) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw systemError("read", path, error.value());
  if (fs::is_directory(status)) {
    found.directories.push_back(path);
    return Walk(path, found).enter(path);
  }
  Input input{path, true};
  if (!fs::is_regular_file(status)) {
    const File stream = File::open(path);
    // A link to /dev/zero, named by a hook, would fill the disk.
    const bool device = fs::is_block_file(status) || fs::is_character_file(status);
    if (device && ::isatty(stream.descriptor()) == 0)
      throw Error("cannot read {}: it is a device, not a file", path);
    input.spool = std::make_shared<File>(File::spool(stream.descriptor(), path));
  }
  found.inputs.push_back(std::move(input));
}

}  // namespace

std::string inputName(const std::string& path) {
  return path == "-" ? "<stdin>" : tidyPath(path);
}

Discovery discover(const std::vector<std::string>& paths, const std::string& stdinName) {
  Discovery found;
  for (const std::string& path : paths) {
    if (path != "-") addPath(tidyPath(path), found);
  }
  if (std::find(paths.begin(), paths.end(), "-") != paths.end()) {
    const std::string name = inputName(stdinName.empty() ? "-" : stdinName);
    // What is piped in stands for the file of its name.
    std::erase_if(found.inputs, [&](const Input& input) { return input.name == name; });
    found.inputs.push_back({name, true, std::make_shared<File>(File::spool(STDIN_FILENO, "standard input"))});
  }
  sortInputs(found.inputs);
  std::sort(found.passedOver.begin(), found.passedOver.end());
  return found;
}

void sortInputs(std::vector<Input>& inputs) {
  const auto before = [](const Input& a, const Input& b) {
    const int order = a.name.compare(b.name);
    return order == 0 ? a.named && !b.named : order < 0;
  };
  if (!std::ranges::is_sorted(inputs, before)) std::ranges::stable_sort(inputs, before);
  const auto same = [](const Input& a, const Input& b) { return a.name == b.name; };
  inputs.erase(std::unique(inputs.begin(), inputs.end(), same), inputs.end());
}

}  // namespace ki
