/// The last step into the sandbox, which a new process takes for itself. Python calls it through confine.cpp.
#pragma once

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace ki {

/// Landlock's right to truncate, which the headers of older systems lack.
constexpr uint64_t kTruncateRight = uint64_t{1} << 14U;
constexpr uint64_t kReadRights = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;

inline long landlockVersion() {
  return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

/// The right to write a file that exists, as this kernel has it.
inline uint64_t writeRights() {
  return LANDLOCK_ACCESS_FS_WRITE_FILE | (landlockVersion() >= 3 ? kTruncateRight : 0);
}

inline bool addRule(int ruleset, int place, uint64_t rights) {
  const landlock_path_beneath_attr rule{rights, place};
  return ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

/// Binds the calling thread and all that it starts, so the process must have no other. It does not allocate.
/// `filter` holds seccomp's instructions.
inline bool confine(int ruleset, std::string_view filter) {
  // When memory runs out, the kernel is to end this process, and not kiverify.
  const int score = ::open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
  if (score >= 0 && ::write(score, "1000", 4) >= 0) ::close(score);
  // These stay open: /proc makes a folder anew once nothing holds it, and the rule would not follow.
  // NVIDIA's driver names its threads through the second.
  const int self = ::open("/proc/self", O_PATH);
  const int threads = ::open("/proc/self/task", O_PATH);
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  const std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> noCapabilities{};
  const sock_fprog program{static_cast<uint16_t>(filter.size() / sizeof(sock_filter)),
                           reinterpret_cast<sock_filter*>(const_cast<char*>(filter.data()))};
  return addRule(ruleset, self, kReadRights) && addRule(ruleset, threads, writeRights()) &&
         ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::syscall(SYS_capset, &header, noCapabilities.data()) == 0 &&
         ::syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

}  // namespace ki
