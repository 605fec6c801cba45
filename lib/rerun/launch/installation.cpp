#include "rerun/launch/installation.h"

#include <unistd.h>

#include <filesystem>
#include <vector>

#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"

namespace ki {

namespace {

std::filesystem::path installationPrefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

std::string defaultPython() {
  const std::filesystem::path prefix = installationPrefix();
  const bool isEnvironment = exists(prefix / "pyvenv.cfg") || exists(prefix / "conda-meta");
  return isEnvironment && exists(prefix / "bin/python3") ? prefix / "bin/python3" : "python3";
}

std::string installedPart(std::string_view name) {
  std::string path = installationPrefix() / "libexec" / "kitools" / name;
  if (::access(path.c_str(), R_OK) != 0) throw systemError("find kiverify's own file", path);
  return path;
}

void requireWorkerParts() {
  for (const char* name : {"libkitimer.so", "libkiconfine.so", "builtin.fatbin"}) installedPart(name);
}

std::string defaultNvcc() {
  if (auto named = environmentVariable("CUDACXX")) return *named;
  const std::string path = environmentVariable("PATH").value_or("");
  const std::string home = environmentVariable("CUDA_HOME").value_or("/usr/local/cuda") + "/bin";
  std::vector<std::string_view> directories = split(path, ':');
  directories.insert(directories.end(), {home, "/usr/local/cuda/bin"});
  for (const std::string_view directory : directories) {
    std::string candidate = fmt::format("{}/nvcc", directory);
    if (!directory.empty() && ::access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return "nvcc";
}

}  // namespace ki
