#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "common/console.h"

namespace ki {

/// A line on the terminal, once a second has passed, that says which round of which run is being measured.
class RoundProgress {
 public:
  void show(size_t run, size_t runs, size_t round) {
    if (::isatty(STDERR_FILENO) != 1) return;
    activity_.reset();
    label_ = fmt::format("measuring run {} of {}, round {}", run, runs, round);
    if (std::chrono::steady_clock::now() - start_ > std::chrono::seconds(1))
      writeDiagnostics("\r\x1B[K" + label_ + "…");
    activity_.emplace(label_);
  }

  /// Before anything else is printed.
  void clear() {
    if (!activity_) return;
    activity_.reset();
    writeDiagnostics("\r\x1B[K");
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::string label_;
  std::optional<Progress> activity_;
};

}  // namespace ki
