#include "rerun/launch/system_calls.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <linux/sockios.h>
#include <seccomp.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <memory>

#include "base/error.h"
#include "base/file.h"
#include "base/strings.h"

namespace ki {
namespace {

/// These reach other processes or the kernel's own state, or leave something behind. Programs do without them
/// where the kernel seems to lack them.
constexpr std::string_view kAbsentCalls =
    "add_key bpf io_uring_enter io_uring_register io_uring_setup kcmp keyctl mount mq_open mq_unlink msgctl "
    "msgget msgrcv msgsnd open_by_handle_at openat2 perf_event_open pidfd_getfd process_madvise "
    "process_vm_readv process_vm_writev ptrace request_key semctl semget semop semtimedop setns shmat shmctl "
    "shmget syslog unshare userfaultfd";

/// These succeed and do nothing, since build tools stop where they fail. Landlock does not guard a file's
/// mode, owner, times or attributes, and a process that left its group would outlive its round.
constexpr std::string_view kIdleCalls =
    "chmod chown fchmod fchmodat fchown fchownat fremovexattr fsetxattr futimesat ioprio_set lchown "
    "lremovexattr lsetxattr removexattr setpgid setpriority setsid setxattr utime utimensat utimes";

/// fchmodat2, setxattrat, removexattrat and file_setattr, which are newer than libseccomp's table may be.
constexpr std::array kNewerAttributeCalls{452, 463, 466, 469};

class FilterBuilder {
 public:
  void answer(int call, int error, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    const int status = ::seccomp_rule_add_array(filter_.get(), SCMP_ACT_ERRNO(error), call,
                                                static_cast<unsigned>(conditions.size()), conditions.begin());
    if (status != 0) throw systemError("build", "the sandbox's filter", -status);
  }

  void answer(std::string_view names, int error, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    for (const std::string_view name : split(names, ' '))
      answer(::seccomp_syscall_resolve_name(std::string(name).c_str()), error, conditions);
  }

  std::string instructions() const {
    const File file = File::temporary("the sandbox's filter");
    if (const int status = ::seccomp_export_bpf(filter_.get(), file.descriptor()); status != 0)
      throw systemError("write", "the sandbox's filter in $TMPDIR", -status);
    std::string bytes(file.size(), '\0');
    file.readAt(0, bytes.data(), bytes.size());
    return bytes;
  }

 private:
  std::unique_ptr<void, decltype(&::seccomp_release)> filter_{::seccomp_init(SCMP_ACT_ALLOW),
                                                              ::seccomp_release};
};

/// The kernel reads only the lower half of an int, so the upper one must not hide it.
scmp_arg_cmp argumentIs(unsigned index, uint64_t value, uint64_t mask = UINT32_MAX) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

scmp_arg_cmp argumentIsNot(unsigned index, uint64_t value) {
  return {index, SCMP_CMP_NE, value, 0};
}

}  // namespace

std::string systemCallFilter(bool scopesSignals) {
  constexpr uint64_t kSocketTypeBits = 0xF;
  FilterBuilder filter;
  filter.answer(kAbsentCalls, ENOSYS);
  filter.answer(kIdleCalls, 0);
  for (const int call : kNewerAttributeCalls) filter.answer(call, ENOSYS);
  // NVIDIA's driver listens on a Unix socket, and expects ENOENT when it looks for MPS. A datagram needs no
  // connection to reach another socket.
  filter.answer("connect", ENOENT);
  filter.answer("socket socketpair", EPERM, {argumentIsNot(0, AF_UNIX)});
  for (const uint64_t type : {SOCK_DGRAM, SOCK_RAW})
    filter.answer("socket socketpair", EPERM, {argumentIs(1, type, kSocketTypeBits)});
  filter.answer("prlimit64", EPERM, {argumentIsNot(0, 0)});
  filter.answer("sched_setaffinity sched_setattr sched_setparam sched_setscheduler", 0,
                {argumentIsNot(0, 0)});
  for (const uint64_t request : {FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR})
    filter.answer("ioctl", EPERM, {argumentIs(1, request)});
  // Before Linux 6.2, Landlock lets a file that may be read be truncated.
  filter.answer("truncate", EPERM);
  for (const uint64_t flags : {O_TRUNC | O_RDONLY, O_TRUNC | O_ACCMODE}) {
    filter.answer("open", EPERM, {argumentIs(1, flags, O_TRUNC | O_ACCMODE)});
    filter.answer("openat", EPERM, {argumentIs(2, flags, O_TRUNC | O_ACCMODE)});
  }
  if (!scopesSignals) {
    filter.answer("kill pidfd_send_signal rt_sigqueueinfo rt_tgsigqueueinfo tgkill tkill", EPERM);
    for (const uint64_t command : {F_SETOWN, F_SETOWN_EX})
      filter.answer("fcntl", EPERM, {argumentIs(1, command)});
    for (const uint64_t request : {FIOSETOWN, SIOCSPGRP})
      filter.answer("ioctl", EPERM, {argumentIs(1, request)});
  }
  return filter.instructions();
}

}  // namespace ki
