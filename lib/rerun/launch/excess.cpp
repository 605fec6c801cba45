#include "rerun/launch/excess.h"

#include <fmt/format.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <filesystem>

#include "base/number.h"
#include "base/wording.h"

namespace ki {
namespace {

constexpr double kMostScratchBytes = 8 * 0x1p30;
/// A disk that has less room than twice this is at fault itself.
constexpr double kLeastScratchBytes = 256 * 0x1p20;

/// A parallel build has a few for each core.
double mostProcesses() {
  return 256 + 8.0 * ::get_nprocs();
}

double tasksOfMachine() {
  struct sysinfo machine {};
  ::sysinfo(&machine);
  return machine.procs;
}

double freeBytesAt(const std::string& folder) {
  std::error_code ignored;
  return static_cast<double>(std::filesystem::space(folder, ignored).available);
}

double processesIn(pid_t group) {
  double count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    const Figure pid = readNumber(entry.path().filename().native());
    count += pid && ::getpgid(static_cast<pid_t>(*pid)) == group ? 1 : 0;
  }
  return count;
}

double bytesIn(const std::string& folder) {
  double bytes = 0;
  std::error_code failure;
  std::filesystem::recursive_directory_iterator entry(folder, failure);
  for (; !failure && entry != std::filesystem::recursive_directory_iterator(); entry.increment(failure)) {
    std::error_code isGone;
    const uintmax_t size = entry->is_symlink(isGone) ? 0 : entry->file_size(isGone);
    bytes += isGone ? 0 : static_cast<double>(size);
  }
  return bytes;
}

}  // namespace

ExcessWatch::ExcessWatch(pid_t group, std::string scratch)
    : group_(group),
      scratch_(std::move(scratch)),
      tasks_(tasksOfMachine()),
      freeBytes_(freeBytesAt(scratch_)) {}

std::optional<std::string> ExcessWatch::find() {
  const auto now = std::chrono::steady_clock::now();
  if (now - lastLook_ < std::chrono::milliseconds(100)) return {};
  lastLook_ = now;
  if (std::abs(tasksOfMachine() - tasks_) > mostProcesses() && processesIn(group_) > mostProcesses())
    return fmt::format("started more than {} processes", grouped(mostProcesses()));
  const double mostBytes = std::clamp(freeBytes_ / 2, kLeastScratchBytes, kMostScratchBytes);
  if (freeBytes_ - freeBytesAt(scratch_) > mostBytes && bytesIn(scratch_) > mostBytes)
    return fmt::format("wrote more than {} MiB in its scratch folder",
                       grouped(std::floor(mostBytes / 0x1p20)));
  return {};
}

}  // namespace ki
