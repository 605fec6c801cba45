#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>

namespace ki {

/// Watches a group of processes for taking more of the machine than any honest code does.
class ExcessWatch {
 public:
  ExcessWatch(pid_t group, std::string scratch);

  /// What the group did, in words that follow its name. It looks a few times a second at most.
  std::optional<std::string> find();

 private:
  pid_t group_;
  std::string scratch_;
  /// Those of the whole machine at the start. The group is examined only when they have moved far enough.
  double tasks_;
  double freeBytes_;
  std::chrono::steady_clock::time_point lastLook_ = std::chrono::steady_clock::now();
};

}  // namespace ki
