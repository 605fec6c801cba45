#include "timer/survey.h"

#include <sys/stat.h>

#include <chrono>
#include <thread>

#include "timer/kitimer.h"

namespace ki::timer {
namespace {

/// Utilisation is that of the last whole period of up to a second, so our own last round can show for two.
constexpr std::chrono::milliseconds kPatience{2500};
constexpr std::chrono::milliseconds kPause{50};

/// Linux gives the first PID namespace a fixed inode.
bool isInPidNamespace() {
  constexpr ino_t kFirstNamespace = 0xEFFFFFFC;
  struct stat status {};
  return ::stat("/proc/self/ns/pid", &status) == 0 && status.st_ino != kFirstNamespace;
}

bool looksIdle(const Survey& found) {
  return found.load.utilizationPercent.value_or(0) <= KITIMER_IDLE_PERCENT &&
         (found.settings.drivesDisplay || found.load.usedBytes.value_or(0) <= KITIMER_IDLE_BYTES);
}

}  // namespace

Survey survey(const std::string& uuid) {
  const Monitor monitor(uuid);
  Survey found{monitor.readLoad(), monitor.readSettings(), isInPidNamespace()};
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!looksIdle(found) && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(kPause);
    found.load = monitor.readLoad();
  }
  return found;
}

}  // namespace ki::timer
