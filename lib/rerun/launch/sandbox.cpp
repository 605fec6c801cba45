#include "rerun/launch/sandbox.h"

#include <cstring>

#include "base/error.h"
#include "rerun/launch/confine.h"
#include "rerun/launch/system_calls.h"

namespace ki {
namespace {

/// Linux 5.19 was the first to let a confined process move a file between folders, as Triton does.
constexpr long kLeastLandlock = 2;
constexpr long kLandlockWithScopes = 6;
/// Abstract Unix sockets and signals stay inside.
constexpr uint64_t kBothScopes = 3;
constexpr uint64_t kRunRights = kReadRights | LANDLOCK_ACCESS_FS_EXECUTE;

void grant(const File& ruleset, const std::filesystem::path& path, uint64_t rights) {
  const File place(::open(path.c_str(), O_PATH | O_CLOEXEC), path);
  if (place.descriptor() < 0) return;
  std::error_code ignored;
  if (!is_directory(path, ignored))
    rights &= LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | writeRights();
  if (!addRule(ruleset.descriptor(), place.descriptor(), rights))
    throw systemError("open the sandbox to", path.string());
}

}  // namespace

Expected<Sandbox> makeSandbox(const ReadablePlaces& readable, const Workplace& workplace,
                              Confinement confinement) {
  const long version = landlockVersion();
  if (version < 0) {
    return failWith(Reason::noSandbox,
                    fmt::format("this kernel offers no Landlock ({})", std::strerror(errno)));
  }
  if (version < kLeastLandlock)
    return failWith(Reason::noSandbox, "this kernel's Landlock is older than that of Linux 5.19");
  const uint64_t all = (kTruncateRight - 1) | writeRights();
  const bool hasScopes = version >= kLandlockWithScopes;
  // The rights to files, the rights to the network, and the scopes.
  const std::array<uint64_t, 3> handled{all, 0, hasScopes ? kBothScopes : 0};
  File ruleset(static_cast<int>(::syscall(SYS_landlock_create_ruleset, handled.data(), sizeof handled, 0)),
               "the sandbox");
  if (ruleset.descriptor() < 0) throw systemError("make", "the sandbox");

  for (const auto& [path, isOnlyListed] : readable.all())
    grant(ruleset, path, isOnlyListed ? LANDLOCK_ACCESS_FS_READ_DIR : kRunRights);
  grant(ruleset, workplace.path(), kRunRights);
  grant(ruleset, workplace.scratch(), all);
  for (const auto& entry : std::filesystem::directory_iterator("/dev")) {
    const std::string name = entry.path().filename();
    if (name.starts_with("nvidia") || name == "dxg" || name == "null")
      grant(ruleset, entry.path(), kReadRights | writeRights());
  }
  if (confinement == Confinement::withSharedMemory) grant(ruleset, "/dev/shm", all);
  return Sandbox{std::move(ruleset), systemCallFilter(hasScopes)};
}

}  // namespace ki
