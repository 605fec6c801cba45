#include "rerun/launch/readable.h"

#include <unistd.h>

#include <algorithm>

#include "base/strings.h"

namespace ki {
namespace {

/// Of /etc, /proc and /run only these are open, since the rest holds keys and other processes' arguments.
constexpr std::string_view kSystemPlaces =
    "/bin /gnu/store /lib /lib32 /lib64 /nix/store /opt/cuda /opt/nvidia /opt/rh /sbin /sys /usr "
    "/dev/random /dev/urandom /dev/zero /etc/debian_version /etc/group /etc/ld.so.cache /etc/ld.so.conf "
    "/etc/ld.so.conf.d /etc/localtime /etc/lsb-release /etc/mime.types /etc/nsswitch.conf /etc/nvcc.profile "
    "/etc/os-release /etc/passwd /proc/cpuinfo /proc/devices /proc/driver /proc/filesystems /proc/loadavg "
    "/proc/meminfo /proc/modules /proc/stat /proc/sys/kernel/osrelease /proc/sys/vm /proc/version "
    "/run/nvidia-persistenced /run/nvidia/driver/usr";

constexpr std::string_view kBuildTools = "as c++ cc g++ gcc ld ninja nm nvcc";

bool liesIn(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::vector<std::filesystem::path> realPaths(const std::vector<std::string>& paths) {
  std::vector<std::filesystem::path> real;
  for (const std::string& path : paths) {
    std::error_code failure;
    if (path.empty()) continue;
    // A folder that is not there yet would keep its last slash.
    real.push_back(weakly_canonical(std::filesystem::absolute(path) / "x", failure).parent_path());
  }
  return real;
}

}  // namespace

bool isSearchPath(const std::string& variable) {
  const std::vector<std::string_view> names = split(
      "CONDA_PREFIX CPATH CPLUS_INCLUDE_PATH CUDA_HOME CUDA_PATH CUDNN_HOME CUDNN_PATH CUDNN_ROOT "
      "CUTLASS_DIR C_INCLUDE_PATH LD_LIBRARY_PATH LIBRARY_PATH PYTHONPATH",
      ' ');
  return std::ranges::count(names, variable) > 0 ||
         (variable.starts_with("TRITON_") && variable.ends_with("_PATH"));
}

ReadablePlaces::ReadablePlaces(const Settings& settings, const Variables& variables)
    : hidden_(realPaths(settings.secret)) {
  for (const std::string& folder : settings.allowed) add(folder);
  std::ranges::copy(realPaths(settings.personal), std::back_inserter(hidden_));
  for (const std::string_view place : split(kSystemPlaces, ' ')) add(place);
  addSearchPaths(variables);
  const auto valueOf = [&](const char* name) { return variables.contains(name) ? variables.at(name) : ""; };
  std::vector<std::string> programs = settings.programs;
  for (const std::string_view name : split(kBuildTools, ' ')) programs.emplace_back(name);
  for (const char* name : {"CC", "CUDAHOSTCXX", "CXX", "NVCC_CCBIN"}) programs.push_back(valueOf(name));
  for (const std::string& program : programs) addProgram(program, valueOf("PATH"));
}

void ReadablePlaces::addSearchPaths(const Variables& variables) {
  for (const auto& [name, value] : variables) {
    if (!isSearchPath(name)) continue;
    for (const std::string_view folder : split(value, ':')) add(folder);
  }
}

void ReadablePlaces::addNeighbours(const std::filesystem::path& file) {
  const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
  std::error_code failure;
  add(file);
  for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
    const std::string name = entry.path().filename();
    const bool leadsElsewhere = entry.is_symlink() && !entry.is_regular_file(failure);
    if (!name.starts_with('.') && !name.starts_with("kiverify-") && !leadsElsewhere) add(entry.path());
  }
  places_.push_back({folder, true});
}

/// A compiler needs the rest of its installation.
void ReadablePlaces::addProgram(const std::string& name, std::string_view searchPath) {
  for (const std::string_view folder : split(contains(name, "/") ? "." : searchPath, ':')) {
    std::error_code failure;
    const std::filesystem::path file = canonical(std::filesystem::path(folder) / name, failure);
    if (failure || !is_regular_file(file) || ::access(file.c_str(), X_OK) != 0) continue;
    const std::filesystem::path parent = file.parent_path();
    add(parent.filename() == "bin" ? parent.parent_path() : parent);
    return add(file);
  }
}

void ReadablePlaces::add(const std::filesystem::path& path, const Paths& hidden) {
  std::error_code failure;
  const std::filesystem::path real = canonical(path, failure);
  const auto covers = [&](const Place& place) {
    return place.isOnlyListed ? real == place.path : liesIn(real, place.path);
  };
  if (failure || std::ranges::count(hidden, real) > 0 || std::ranges::any_of(places_, covers)) return;
  const bool holdsHidden = std::ranges::any_of(hidden, [&](const auto& one) { return liesIn(one, real); });
  // Every other folder lies in the root, so opening the rest of it would open them all.
  if (holdsHidden && real == real.root_path()) return;
  places_.push_back({real, holdsHidden});
  if (!holdsHidden) return;
  for (const auto& entry : std::filesystem::directory_iterator(real, failure)) {
    if (!entry.is_symlink()) add(entry.path(), hidden);
  }
}

}  // namespace ki
