#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>

#include "common/console.h"
#include "rerun/verify/measured_run.h"

namespace ki {

/// A line on the terminal, once a second has passed, that says which round of which run is being measured.
class RoundProgress {
 public:
  /// Follows the rounds that are made with `settings`. With 0 for `runs`, it does not count them.
  RoundProgress(size_t runs, RerunSettings& settings) {
    settings.onStart = [this] { ++started_; };
    settings.onRound = [this, runs](size_t round) {
      const std::string run = runs == 0 ? "" : fmt::format(" run {} of {}", std::min(started_, runs), runs);
      show(round == 0 ? "auditing" + run : fmt::format("measuring{}, round {}", run, round));
    };
  }
  RoundProgress(const RoundProgress&) = delete;
  RoundProgress& operator=(const RoundProgress&) = delete;
  ~RoundProgress() { clear(); }

  void show(std::string label) {
    if (::isatty(STDERR_FILENO) != 1) return;
    activity_.reset();
    label_ = std::move(label);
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
  size_t started_ = 0;
  std::string label_;
  std::optional<Progress> activity_;
};

}  // namespace ki
